#include "storage/listings.hpp"

#include <fmt/format.h>

#include "storage/commit_store.hpp"
#include "storage/job_store.hpp"
#include "storage/run_store.hpp"
#include "storage/where.hpp"

namespace rundown::storage {
namespace {

/// Orders by date and then by `ties`, which come before our id because that depends on the order of arrival.
template <typename Select>
auto select_page(Connection& db, Select select, std::string_view table, Where where, std::string_view ties, Page page) {
  if (page.after != 0) {
    where.add(fmt::format("dated_at <= (SELECT dated_at FROM {0} WHERE id = ?) AND "
                          "(dated_at, {1}, -id) < (SELECT dated_at, {1}, -id FROM {0} WHERE id = ?)",
                          table, ties),
              {page.after, page.after});
  }
  where.values.emplace_back(page.limit);
  return select(db, fmt::format("WHERE {} ORDER BY dated_at DESC, {} DESC, id LIMIT ?", where.sql, ties), where.values);
}

constexpr std::string_view by_forge_id =
    "CASE forge_id WHEN '' THEN (SELECT key FROM commits WHERE commits.id = commit_id) "
    "ELSE forge_id || '.' || attempt END";

constexpr std::string_view on_branch = "FROM results WHERE decides = 1 AND workflow_id = ? AND branch = ?";
static_assert(std::to_underlying(Outcome::success) == 2 && std::to_underlying(Outcome::failure) == 3);

std::optional<BranchResult> select_result(Connection& db, std::string_view rest, Connection::Values values) {
  std::optional<BranchResult> found;
  db.query(fmt::format(
               "SELECT commit_id, run_id, dated_at, outcome {} AND outcome IN (2, 3) {}, commit_id, position LIMIT 1",
               on_branch, rest),
           values, [&](const Row& row) {
             auto& it = found.emplace();
             row.read(it.commit_id, it.run_id, it.dated_at, it.outcome);
           });
  return found;
}

}  // namespace

std::vector<RunRecord> list_runs(Connection& db, const Filter& filter, Page page) {
  return select_page(db, select_runs, "runs", where_runs(filter), by_forge_id, page);
}

std::vector<JobRecord> list_jobs(Connection& db, const Filter& filter, Page page) {
  return select_page(db, select_jobs, "jobs", where_jobs(filter), by_forge_id, page);
}

std::vector<JobRecord> list_jobs_with_log(Connection& db, const Filter& filter, Page page) {
  return select_page(db, select_jobs, "jobs", where_jobs(filter).add("log_id > 0"), by_forge_id, page);
}

std::vector<CommitRecord> list_commits(Connection& db, const Filter& filter, Page page) {
  return select_page(db, select_commits, "commits", where_commits(filter), "key", page);
}

std::vector<Id> made_up_commits(Connection& db) { return db.column<Id>("SELECT id FROM commits WHERE key >= '~'"); }

std::optional<BranchResult> last_result(Connection& db, Id workflow_id, std::string_view branch) {
  return select_result(db, "ORDER BY dated_at DESC, outcome DESC", {workflow_id, branch});
}

std::optional<Time> last_result_time(Connection& db, Id repository_id, std::string_view branch) {
  return db.scalar<Time>(
      "SELECT MAX((SELECT dated_at FROM results WHERE decides = 1 AND workflow_id = workflows.id AND branch = ? "
      "AND outcome IN (2, 3) ORDER BY dated_at DESC LIMIT 1)) FROM workflows WHERE repository_id = ?",
      {branch, repository_id});
}

std::optional<BranchResult> next_result(Connection& db, Id workflow_id, std::string_view branch, Time time) {
  return select_result(db, "AND dated_at > ? ORDER BY dated_at, outcome DESC", {workflow_id, branch, time});
}

std::pair<BranchResult, std::int64_t> failing_streak(Connection& db, Id workflow_id, std::string_view branch) {
  const auto pass = select_result(db, "AND outcome = 2 ORDER BY dated_at DESC", {workflow_id, branch});
  const auto since = pass ? pass->dated_at : Time{};
  const auto first =
      select_result(db, "AND outcome = 3 AND dated_at >= ? ORDER BY dated_at", {workflow_id, branch, since});
  const auto count = db.scalar<std::int64_t>(
      fmt::format("SELECT COUNT(*) {} AND outcome = 3 AND dated_at >= ?", on_branch), {workflow_id, branch, since});
  return {first.value_or(BranchResult{}), count.value_or(0)};
}

}  // namespace rundown::storage
