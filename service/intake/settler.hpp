#pragma once

#include <span>

#include "ingest/model/vocabulary.hpp"
#include "storage/connection.hpp"

namespace rundown::intake {

/// Explains these commits, writes what changed and clears their stale marks. A change can bear on other commits, as a
/// new run does on the one that it superseded; those are explained too. Call it inside a write transaction.
void settle_commits(storage::Connection& db, std::span<const Id> commit_ids);

}  // namespace rundown::intake
