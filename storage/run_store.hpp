#pragma once

#include <optional>
#include <span>
#include <vector>

#include "ingest/model/records.hpp"
#include "storage/connection.hpp"

namespace rundown::storage {

/// `rest` follows "FROM runs". For the queries of this folder.
[[nodiscard]] std::vector<RunRecord> select_runs(Connection& db, std::string_view rest, std::span<const Value> values);

[[nodiscard]] std::optional<RunRecord> find_run(Connection& db, Id id);
[[nodiscard]] std::vector<RunRecord> runs_of_commit(Connection& db, Id commit_id);

/// Every attempt, in every repository.
[[nodiscard]] std::vector<RunRecord> runs_with_forge_id(Connection& db, std::string_view forge_id);

/// These two write all but `derived`. A run whose `id` is 0 gets a new one.
void insert_run(Connection& db, RunRecord& run);
void update_run(Connection& db, const RunRecord& run);
void save_derived(Connection& db, const RunRecord& run);

/// The runs of the workflow and lineage of `run` that were created in [`from`, `to`], oldest first.
[[nodiscard]] std::vector<Neighbour> runs_created_between(Connection& db, const RunRecord::Derived& run, Time from,
                                                          Time to);

/// The commits where a run of the workflow and lineage of `run` was being cancelled at some time in [`from`, `to`].
[[nodiscard]] std::vector<Id> commits_cancelled_between(Connection& db, const RunRecord::Derived& run, Time from,
                                                        Time to);

}  // namespace rundown::storage
