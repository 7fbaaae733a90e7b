#include "storage/job_store.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "ingest/model/text.hpp"
#include "storage/cancellation_columns.hpp"
#include "storage/statements.hpp"

namespace rundown::storage {
namespace {

constexpr std::string_view seen_job_columns =
    "repository_id, commit_id, first_seen_at, status_id, forge_id, run_forge_id, seen_attempt, name, seen_workflow, "
    "seen_event, seen_branch, url, labels, created_at, seen_outcome, forge_outcome, fidelity, started_at, "
    "completed_at, ran, seen_seconds";
constexpr std::string_view derived_job_columns =
    "standing, attempt, run_id, workflow_id, event, branch, outcome, dated_at, never_started, queue_seconds, "
    "run_seconds, cause, certainty, evidence, superseded_by, concurrency_group, limit_seconds, failure_reason, "
    "failure_evidence, flaky, log_id, fingerprint";

JobRecord read_job(const Row& row) {
  JobRecord job;
  auto& seen = job.seen;
  auto& derived = job.derived;
  std::string labels;
  CancellationColumns why;
  row.read(job.id, job.repository_id, job.commit_id, job.first_seen_at, job.status_id, seen.forge_id, seen.run_forge_id,
           seen.attempt, seen.name, seen.workflow_name, seen.event, seen.branch, seen.url, labels, seen.created_at,
           seen.state.outcome, seen.state.forge_outcome, seen.state.fidelity, seen.state.started_at,
           seen.state.completed_at, seen.ran, seen.duration, derived.standing, derived.attempt, derived.run_id,
           derived.workflow_id, derived.event, derived.branch, derived.outcome, derived.dated_at, derived.never_started,
           derived.queue_seconds, derived.run_seconds, why.cause, why.certainty, why.evidence, why.superseded_by,
           why.concurrency_group, derived.limit, derived.failure_reason, derived.failure_evidence, derived.flaky,
           derived.log_id, derived.fingerprint);
  for (const auto label : split(labels, '\n')) seen.labels.emplace_back(label);
  derived.cancellation = std::move(why).whole();
  return job;
}

void write_seen_job(Connection& db, std::string_view sql, const JobRecord& job) {
  const auto& seen = job.seen;
  db.execute(sql, {job.repository_id,
                   job.commit_id,
                   job.first_seen_at,
                   job.status_id,
                   seen.forge_id,
                   seen.run_forge_id,
                   seen.attempt,
                   seen.name,
                   seen.workflow_name,
                   seen.event,
                   seen.branch,
                   seen.url,
                   fmt::to_string(fmt::join(seen.labels, "\n")),
                   seen.created_at,
                   seen.state.outcome,
                   seen.state.forge_outcome,
                   seen.state.fidelity,
                   seen.state.started_at,
                   seen.state.completed_at,
                   seen.ran,
                   seen.duration,
                   job.id});
}

std::string packed_time(std::optional<Time> time) {
  return time ? std::to_string(time->time_since_epoch().count()) : "";
}

std::optional<Time> unpacked_time(std::string_view text) {
  return parse_integer(text).transform([](std::int64_t seconds) { return Time{Seconds{seconds}}; });
}

}  // namespace

std::vector<JobRecord> select_jobs(Connection& db, std::string_view rest, std::span<const Value> values) {
  std::vector<JobRecord> jobs;
  db.run(fmt::format("SELECT id, {}, {} FROM jobs {}", seen_job_columns, derived_job_columns, rest), values,
         [&](const Row& row) { jobs.push_back(read_job(row)); });
  return jobs;
}

std::optional<JobRecord> find_job(Connection& db, Id id) {
  return first_of(select_jobs(db, "WHERE id = ?", Connection::Values{id}));
}

std::vector<JobRecord> jobs_of_commit(Connection& db, Id commit_id) {
  return select_jobs(db, "WHERE commit_id = ? ORDER BY id", Connection::Values{commit_id});
}

std::vector<JobRecord> jobs_with_forge_id(Connection& db, std::string_view forge_id) {
  return select_jobs(db, "WHERE forge_id = ? ORDER BY id", Connection::Values{forge_id});
}

void insert_job(Connection& db, JobRecord& job) {
  static const auto sql = insert_statement("jobs", seen_job_columns);
  if (job.id == 0) job.id = db.next_id("jobs");
  write_seen_job(db, sql, job);
}

void update_job(Connection& db, const JobRecord& job) {
  static const auto sql = update_statement("jobs", seen_job_columns);
  write_seen_job(db, sql, job);
}

void save_derived(Connection& db, const JobRecord& job) {
  static const auto sql = update_statement("jobs", derived_job_columns);
  const auto& it = job.derived;
  const auto why = CancellationColumns::of(it.cancellation);
  // clang-format off
  db.execute(sql, {it.standing, it.attempt, it.run_id, it.workflow_id, it.event, it.branch, it.outcome, it.dated_at,
                   it.never_started, it.queue_seconds, it.run_seconds, why.cause, why.certainty, why.evidence,
                   why.superseded_by, why.concurrency_group, it.limit, it.failure_reason, it.failure_evidence,
                   it.flaky, it.log_id, it.fingerprint, job.id});
  // clang-format on
}

void delete_job(Connection& db, Id id) {
  db.execute("DELETE FROM jobs WHERE id = ?", {id});
  db.execute("DELETE FROM job_steps WHERE job_id = ?", {id});
}

std::vector<Step> steps_of_job(Connection& db, Id job_id) {
  std::vector<Step> steps;
  const auto packed = db.scalar<std::string>("SELECT steps FROM job_steps WHERE job_id = ?", {job_id}).value_or("");
  for (const auto line : split(packed, '\n')) {
    const auto fields = split(line, '\t');
    if (fields.size() != 5) continue;
    steps.push_back({.number = static_cast<int>(parse_integer(fields[0]).value_or(0)),
                     .name = std::string(fields[4]),
                     .outcome = from_word<Outcome>(fields[1]).value_or(Outcome::unknown),
                     .started_at = unpacked_time(fields[2]),
                     .completed_at = unpacked_time(fields[3])});
  }
  return steps;
}

void save_steps(Connection& db, Id job_id, std::span<const Step> steps) {
  std::string packed;
  for (const auto& step : steps) {
    auto name = step.name;
    std::ranges::replace_if(name, [](char letter) { return letter == '\t' || letter == '\n' || letter == '\0'; }, ' ');
    packed += fmt::format("{}\t{}\t{}\t{}\t{}\n", step.number, word_for(step.outcome), packed_time(step.started_at),
                          packed_time(step.completed_at), name);
  }
  db.execute("INSERT INTO job_steps VALUES (?, ?) ON CONFLICT (job_id) DO UPDATE SET steps = excluded.steps",
             {job_id, packed});
}

std::vector<Precedent> jobs_at_limit_before(Connection& db, const JobRecord& job) {
  std::vector<Precedent> found;
  db.query(
      "SELECT forge_id, certainty FROM jobs WHERE workflow_id = ? AND name = ? AND limit_seconds = ? AND dated_at < ? "
      "ORDER BY dated_at DESC, forge_id DESC LIMIT 2",
      {job.derived.workflow_id, job.seen.name, job.derived.limit, job.derived.dated_at}, [&](const Row& row) {
        auto& it = found.emplace_back();
        row.read(it.forge_id, it.certainty);
      });
  return found;
}

std::vector<Id> commits_at_limit_after(Connection& db, const JobRecord& job) {
  // More than two, because executions can share a second.
  return db.column<Id>(
      "SELECT commit_id FROM jobs WHERE workflow_id = ? AND name = ? AND limit_seconds = ? AND dated_at > ? "
      "ORDER BY dated_at, id LIMIT 8",
      {job.derived.workflow_id, job.seen.name, job.derived.limit, job.derived.dated_at});
}

bool note_label_served(Connection& db, Id repository_id, std::string_view label) {
  return db.execute("INSERT INTO served_labels VALUES (?, ?) ON CONFLICT DO NOTHING", {repository_id, label}) > 0;
}

bool is_label_served(Connection& db, Id repository_id, std::string_view label) {
  return db.scalar<int>("SELECT 1 FROM served_labels WHERE repository_id = ? AND label = ?", {repository_id, label})
      .has_value();
}

std::vector<Id> commits_without_runner(Connection& db, Id repository_id) {
  static_assert(std::to_underlying(Cause::no_runner) == 4, "a partial index needs the number spelled out");
  return db.column<Id>("SELECT DISTINCT commit_id FROM jobs WHERE cause = 4 AND repository_id = ?", {repository_id});
}

}  // namespace rundown::storage
