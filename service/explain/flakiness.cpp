#include "service/explain/flakiness.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "service/explain/causes.hpp"

namespace rundown::explain {
namespace {

/// Payloads do not list `needs`. A job that waits for another is created once that has ended; where the forge creates
/// all jobs at once, a summary job gives itself away by starting after it and failing within a minute.
bool follows_from(const JobRecord& job, Time other_end) {
  if (job.seen.state.started_at < other_end) return false;
  return job.seen.created_at >= other_end || job.derived.run_seconds < std::chrono::minutes{1};
}

bool failed_by_itself(const JobRecord& job, const Attempt& attempt) {
  const bool cancelled_run = attempt.run != nullptr && attempt.run->derived.outcome == Outcome::cancelled;
  if (cancelled_run && !failed_before_cancelling(job, attempt)) return false;
  return std::ranges::none_of(attempt.jobs, [&](const JobRecord* other) {
    const bool went_badly = other->derived.outcome == Outcome::failure || other->derived.outcome == Outcome::cancelled;
    const auto end = other->seen.state.completed_at;
    return other != &job && went_badly && end && follows_from(job, *end);
  });
}

using JobIdentity = std::tuple<Id, std::string_view, std::string_view, std::string_view>;

/// Where the workflow is unknown, only jobs of one run are known to be the same.
JobIdentity identity_of(const JobRecord& job) {
  const auto run = job.derived.workflow_id == 0 ? std::string_view{job.seen.run_forge_id} : std::string_view{};
  return {job.derived.workflow_id, run, job.derived.event, job.seen.name};
}

}  // namespace

void mark_flaky_jobs(std::span<const Attempt> attempts) {
  struct Pass {
    std::optional<Time> started_at;
    const Attempt* attempt = nullptr;
    const JobRecord* job = nullptr;
  };
  std::map<JobIdentity, Pass> last_pass;
  for (const auto& attempt : attempts) {
    for (const auto* job : attempt.jobs) {
      if (job->derived.outcome != Outcome::success) continue;
      auto& last = last_pass[identity_of(*job)];
      if (job->seen.state.started_at > last.started_at) last = {job->seen.state.started_at, &attempt, job};
    }
  }
  for (const auto& attempt : attempts) {
    for (auto* job : attempt.jobs) {
      if (job->derived.outcome != Outcome::failure || !job->seen.state.completed_at) continue;
      const auto& pass = last_pass[identity_of(*job)];
      if (pass.started_at < job->seen.state.completed_at) continue;
      // Within one attempt, equal names are different jobs.
      const bool run_again = pass.attempt != &attempt || pass.job->seen.forge_id == job->seen.forge_id;
      job->derived.flaky = run_again && failed_by_itself(*job, attempt);
    }
  }
}

}  // namespace rundown::explain
