#pragma once

#include "storage/connection.hpp"

namespace rundown::storage {

/// Applies the files of migrations/ that the database lacks, a transaction each. Safe beside another process doing the
/// same. Throws if the database has a migration that this version does not know.
void migrate(Connection& connection);

}  // namespace rundown::storage
