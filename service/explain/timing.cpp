#include "service/explain/timing.hpp"

#include <algorithm>

namespace rundown::explain {
namespace {

/// GitHub ends a run after 35 days. A later `updated_at` was moved by something else, such as a log's expiry.
constexpr std::chrono::days longest_run{35};

void keep_first(std::optional<Time>& first, std::optional<Time> time) {
  if (time && (!first || time < first)) first = time;
}

std::optional<Time> start_of(const RunRecord& run, Forge forge) {
  if (run.seen.state.started_at || reuses_ids(forge) || run.derived.attempt > 1) return run.seen.state.started_at;
  return run.seen.created_at;
}

std::optional<Time> reported_end(const RunRecord& run) {
  const auto& state = run.seen.state;
  const auto took = elapsed(state.started_at ? state.started_at : run.seen.created_at, state.completed_at);
  return took > longest_run ? std::nullopt : state.completed_at;
}

void derive_run_times(const Attempt& attempt, Forge forge) {
  auto& run = *attempt.run;
  std::optional<Time> first_job;
  std::optional<Time> last_end;
  bool all_ends_known = true;
  for (const auto* job : attempt.jobs) {
    // A job made from a status is dated by the status, which says nothing of the run.
    if (job->status_id != 0) continue;
    keep_first(first_job, job->seen.created_at);
    // The copy of a job that ran in an earlier attempt has that attempt's end.
    if (job->seen.state.completed_at >= run.seen.state.started_at) {
      last_end = std::max(last_end, job->seen.state.completed_at);
    }
    all_ends_known = all_ends_known && !is_open(job->seen.state.outcome);
  }

  auto& derived = run.derived;
  derived.created_at = run.seen.created_at ? run.seen.created_at : first_job;
  derived.dated_at = derived.created_at.value_or(
      run.seen.state.started_at.value_or(run.seen.state.completed_at.value_or(run.first_seen_at)));
  if (is_open(derived.outcome)) return;
  derived.completed_at = last_end && all_ends_known ? last_end : reported_end(run);
  if (derived.outcome != Outcome::skipped) derived.run_seconds = elapsed(start_of(run, forge), derived.completed_at);
}

bool has_ended(const RunRecord& run) { return !is_open(run.derived.outcome) && !run.seen.state.forge_outcome.empty(); }

void derive_job_times(JobRecord& job, const Attempt& attempt, Forge forge) {
  const auto& seen = job.seen;
  auto& derived = job.derived;
  if (is_open(derived.outcome) && attempt.run != nullptr && has_ended(*attempt.run)) {
    derived.outcome = attempt.run->derived.outcome == Outcome::cancelled ? Outcome::cancelled : Outcome::unknown;
  }
  const auto otherwise = attempt.run != nullptr ? attempt.run->derived.dated_at : job.first_seen_at;
  derived.dated_at =
      seen.created_at.value_or(seen.state.started_at.value_or(seen.state.completed_at.value_or(otherwise)));

  // Last seen in the queue, a job may have run since.
  const bool may_have_run = derived.outcome != seen.state.outcome &&
                            (derived.outcome != Outcome::cancelled || derived.run_seconds > Seconds{0});
  derived.never_started = seen.ran == false && !may_have_run;

  if (derived.outcome == Outcome::skipped) {
    derived.run_seconds.reset();
    return;
  }
  if (derived.never_started) {
    if (!is_open(derived.outcome)) derived.run_seconds = Seconds{0};
  } else if (const auto took = elapsed(seen.state.started_at, seen.state.completed_at)) {
    // A check run dates its start from the queue, and does not say whether a runner came before it was cancelled.
    const bool may_be_a_wait =
        derived.outcome == Outcome::cancelled && !seen.ran && seen.state.fidelity != Fidelity::full;
    if (!may_be_a_wait && seen.state.started_at <= seen.state.completed_at) derived.run_seconds = took;
  } else if (!derived.run_seconds) {
    derived.run_seconds = seen.duration;
  }

  // In these three cases `created_at` is not when this execution began to wait.
  const bool copied = seen.state.completed_at && seen.state.completed_at < seen.created_at;
  if (job.status_id != 0 || copied || (reuses_ids(forge) && derived.attempt > 1)) return;
  derived.queue_seconds =
      elapsed(seen.created_at, derived.never_started ? end_of(job, attempt) : seen.state.started_at);
}

void derive_cancelling_times(Attempt& attempt) {
  std::optional<Time> last;
  const auto note = [&](std::optional<Time> end) {
    keep_first(attempt.cancelling_began, end);
    last = std::max(last, end);
  };
  for (const auto* job : attempt.jobs) {
    if (job->derived.outcome == Outcome::cancelled) note(end_of(*job, attempt));
  }
  if (attempt.run == nullptr) return;
  if (attempt.run->derived.outcome == Outcome::cancelled) note(cancellation_end(attempt));
  attempt.run->derived.cancelled_from = attempt.cancelling_began;
  attempt.run->derived.cancelled_until = last;
}

}  // namespace

std::optional<Time> end_of(const JobRecord& job, const Attempt& attempt) {
  if (job.seen.state.completed_at || attempt.run == nullptr) return job.seen.state.completed_at;
  return attempt.run->derived.completed_at;
}

std::optional<Time> cancellation_end(const Attempt& attempt) {
  const bool knows_a_cancelled_job = std::ranges::any_of(
      attempt.jobs, [](const JobRecord* job) { return job->derived.outcome == Outcome::cancelled; });
  return knows_a_cancelled_job ? attempt.run->derived.completed_at : reported_end(*attempt.run);
}

void derive_times(Attempt& attempt, Forge forge) {
  if (attempt.run != nullptr) derive_run_times(attempt, forge);
  for (auto* job : attempt.jobs) derive_job_times(*job, attempt, forge);
  derive_cancelling_times(attempt);
}

}  // namespace rundown::explain
