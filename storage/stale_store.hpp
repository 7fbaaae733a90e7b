#pragma once

#include <optional>
#include <vector>

#include "ingest/model/records.hpp"
#include "storage/connection.hpp"

// The commits whose derived columns are out of date. The mark is written with the fact, so a crash forgets nothing.
namespace rundown::storage {

void mark_stale(Connection& db, Id commit_id);
void clear_stale(Connection& db, Id commit_id);

/// Marks the commits that hold a job with this forge id.
void mark_job_stale(Connection& db, std::string_view job_forge_id);

[[nodiscard]] std::optional<Id> last_stale_commit(Connection& db);

/// Up to `most` ids in (`after`, `last`], ascending.
[[nodiscard]] std::vector<Id> stale_commits(Connection& db, Id after, Id last, int most);

/// The version of the rules behind what is derived; 0 in a new database.
[[nodiscard]] std::int64_t stored_rules_version(Connection& db);

/// Marks every commit, and notes the version that will explain them.
void adopt_rules_version(Connection& db, std::int64_t version);

}  // namespace rundown::storage
