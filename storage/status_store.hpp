#pragma once

#include <vector>

#include "ingest/model/records.hpp"
#include "storage/connection.hpp"

namespace rundown::storage {

[[nodiscard]] std::vector<StatusRecord> statuses_of_commit(Connection& db, Id commit_id);
[[nodiscard]] std::vector<StatusRecord> statuses_named(Connection& db, Id commit_id, std::string_view name);

/// Inserts if `status.id` is 0, and sets it.
void save_status(Connection& db, Id commit_id, StatusRecord& status);

}  // namespace rundown::storage
