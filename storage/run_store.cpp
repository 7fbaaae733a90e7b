#include "storage/run_store.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "ingest/model/text.hpp"
#include "storage/cancellation_columns.hpp"
#include "storage/statements.hpp"

namespace rundown::storage {
namespace {

/// With a comma at both ends, so that LIKE finds a whole number.
std::string packed_pull_requests(const Run& run) {
  return run.pull_requests.empty() ? "" : fmt::format(",{},", fmt::join(run.pull_requests, ","));
}

RunRecord read_run(const Row& row) {
  RunRecord run;
  auto& seen = run.seen;
  auto& derived = run.derived;
  std::string pull_requests;
  CancellationColumns why;
  row.read(run.id, run.repository_id, run.commit_id, run.first_seen_at, run.workflow_key, seen.forge_id, seen.attempt,
           seen.name, seen.event, seen.branch, seen.fork, seen.actor, seen.url, pull_requests, seen.created_at,
           seen.state.outcome, seen.state.forge_outcome, seen.state.fidelity, seen.state.started_at,
           seen.state.completed_at, derived.standing, derived.attempt, derived.workflow_id, derived.outcome,
           derived.dated_at, derived.created_at, derived.completed_at, derived.run_seconds, derived.jobs,
           derived.lineage, derived.cancelled_from, derived.cancelled_until, why.cause, why.certainty, why.evidence,
           why.superseded_by, why.concurrency_group, derived.hides_failure);
  for (const auto piece : split(pull_requests, ',')) {
    if (const auto number = parse_integer(piece)) seen.pull_requests.push_back(*number);
  }
  derived.cancellation = std::move(why).whole();
  return run;
}

/// Runs `sql` with the columns from `repository_id` to `seen_completed_at`, then the id.
void write_seen_run(Connection& db, std::string_view sql, const RunRecord& run) {
  const auto& seen = run.seen;
  db.execute(sql, {run.repository_id,
                   run.commit_id,
                   run.first_seen_at,
                   run.workflow_key,
                   seen.forge_id,
                   seen.attempt,
                   seen.name,
                   seen.event,
                   seen.branch,
                   seen.fork,
                   seen.actor,
                   seen.url,
                   packed_pull_requests(seen),
                   seen.created_at,
                   seen.state.outcome,
                   seen.state.forge_outcome,
                   seen.state.fidelity,
                   seen.state.started_at,
                   seen.state.completed_at,
                   run.id});
}

constexpr std::string_view seen_run_columns =
    "repository_id, commit_id, first_seen_at, workflow_key, forge_id, seen_attempt, name, event, branch, fork, actor, "
    "url, pull_requests, seen_created_at, seen_outcome, forge_outcome, fidelity, started_at, seen_completed_at";
constexpr std::string_view derived_run_columns =
    "standing, attempt, workflow_id, outcome, dated_at, created_at, completed_at, run_seconds, jobs, lineage, "
    "cancelled_from, cancelled_until, cause, certainty, evidence, superseded_by, concurrency_group, hides_failure";

}  // namespace

std::vector<RunRecord> select_runs(Connection& db, std::string_view rest, std::span<const Value> values) {
  std::vector<RunRecord> runs;
  db.run(fmt::format("SELECT id, {}, {} FROM runs {}", seen_run_columns, derived_run_columns, rest), values,
         [&](const Row& row) { runs.push_back(read_run(row)); });
  return runs;
}

std::optional<RunRecord> find_run(Connection& db, Id id) {
  return first_of(select_runs(db, "WHERE id = ?", Connection::Values{id}));
}

std::vector<RunRecord> runs_of_commit(Connection& db, Id commit_id) {
  return select_runs(db, "WHERE commit_id = ? ORDER BY id", Connection::Values{commit_id});
}

std::vector<RunRecord> runs_with_forge_id(Connection& db, std::string_view forge_id) {
  return select_runs(db, "WHERE forge_id = ? ORDER BY id", Connection::Values{forge_id});
}

void insert_run(Connection& db, RunRecord& run) {
  static const auto sql = insert_statement("runs", seen_run_columns);
  if (run.id == 0) run.id = db.next_id("runs");
  write_seen_run(db, sql, run);
}

void update_run(Connection& db, const RunRecord& run) {
  static const auto sql = update_statement("runs", seen_run_columns);
  write_seen_run(db, sql, run);
}

void save_derived(Connection& db, const RunRecord& run) {
  static const auto sql = update_statement("runs", derived_run_columns);
  const auto& it = run.derived;
  const auto why = CancellationColumns::of(it.cancellation);
  db.execute(sql, {it.standing, it.attempt, it.workflow_id, it.outcome, it.dated_at, it.created_at, it.completed_at,
                   it.run_seconds, it.jobs, it.lineage, it.cancelled_from, it.cancelled_until, why.cause, why.certainty,
                   why.evidence, why.superseded_by, why.concurrency_group, it.hides_failure, run.id});
}

std::vector<Neighbour> runs_created_between(Connection& db, const RunRecord::Derived& run, Time from, Time to) {
  std::vector<Neighbour> found;
  db.query(
      "SELECT id, forge_id, created_at, (SELECT key FROM commits WHERE commits.id = commit_id) FROM runs "
      "WHERE workflow_id = ? AND dated_at BETWEEN ? AND ? AND lineage = ? AND created_at IS NOT NULL "
      "ORDER BY dated_at, forge_id, attempt",
      {run.workflow_id, from, to, run.lineage}, [&](const Row& row) {
        auto& it = found.emplace_back();
        row.read(it.id, it.forge_id, it.created_at, it.commit_key);
      });
  return found;
}

std::vector<Id> commits_cancelled_between(Connection& db, const RunRecord::Derived& run, Time from, Time to) {
  // The far bound keeps a backfill from reading all later cancellations for every run.
  return db.column<Id>(
      "SELECT commit_id FROM runs WHERE workflow_id = ? AND cancelled_until BETWEEN ? AND ? "
      "AND cancelled_from <= ? AND lineage = ?",
      {run.workflow_id, from, to + std::chrono::days{1}, to, run.lineage});
}

}  // namespace rundown::storage
