#pragma once

#include <optional>
#include <span>
#include <vector>

#include "ingest/model/records.hpp"
#include "storage/connection.hpp"

namespace rundown::storage {

/// `rest` follows "FROM commits". For the queries of this folder.
[[nodiscard]] std::vector<CommitRecord> select_commits(Connection& db, std::string_view rest,
                                                       std::span<const Value> values);

[[nodiscard]] std::optional<CommitRecord> find_commit(Connection& db, Id id);

/// The commit with this key; for a SHA, also one whose SHA it begins, or that is the beginning of it.
[[nodiscard]] std::optional<CommitRecord> find_commit(Connection& db, Id repository_id, std::string_view key);

[[nodiscard]] std::vector<Id> commits_of_repository(Connection& db, Id repository_id);

/// Writes all but `derived`. Inserts if `commit.id` is 0, and sets it.
void save_commit(Connection& db, CommitRecord& commit);
void save_derived(Connection& db, const CommitRecord& commit);

/// Hands the runs and jobs of `from` to `to`.
void move_commit_contents(Connection& db, Id from, Id to);

/// With its runs, jobs, steps, statuses and results.
void delete_commit(Connection& db, Id id);

/// The commit that a run is on, as far as it or any of its jobs has said.
[[nodiscard]] std::optional<CommitRecord> find_commit_of_run(Connection& db, Id repository_id,
                                                             std::string_view run_forge_id);
void save_commit_of_run(Connection& db, Id repository_id, std::string_view run_forge_id, Id commit_id);

[[nodiscard]] std::vector<WorkflowResult> results_of_commit(Connection& db, Id commit_id);
void replace_results(Connection& db, Id commit_id, std::span<const WorkflowResult> results);

}  // namespace rundown::storage
