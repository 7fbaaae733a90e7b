#pragma once

#include <optional>
#include <vector>

#include "storage/connection.hpp"
#include "storage/filter.hpp"

// Whole records, newest first.
namespace rundown::storage {

[[nodiscard]] std::vector<RunRecord> list_runs(Connection& db, const Filter& filter, Page page);
[[nodiscard]] std::vector<JobRecord> list_jobs(Connection& db, const Filter& filter, Page page);
[[nodiscard]] std::vector<JobRecord> list_jobs_with_log(Connection& db, const Filter& filter, Page page);
[[nodiscard]] std::vector<CommitRecord> list_commits(Connection& db, const Filter& filter, Page page);

/// The commits that have no SHA.
[[nodiscard]] std::vector<Id> made_up_commits(Connection& db);

/// A pass or failure of a workflow on a branch.
struct BranchResult {
  Id commit_id = 0;
  Id run_id = 0;
  Time dated_at;
  Outcome outcome = Outcome::unknown;
};

[[nodiscard]] std::optional<BranchResult> last_result(Connection& db, Id workflow_id, std::string_view branch);

/// Of any workflow of the repository.
[[nodiscard]] std::optional<Time> last_result_time(Connection& db, Id repository_id, std::string_view branch);

/// The first one after `time`.
[[nodiscard]] std::optional<BranchResult> next_result(Connection& db, Id workflow_id, std::string_view branch,
                                                      Time time);

/// The first of the failures since the last pass, and how many they are.
[[nodiscard]] std::pair<BranchResult, std::int64_t> failing_streak(Connection& db, Id workflow_id,
                                                                   std::string_view branch);

}  // namespace rundown::storage
