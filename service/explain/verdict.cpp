#include "service/explain/verdict.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include <fmt/format.h>

#include "service/explain/causes.hpp"

namespace rundown::explain {
namespace {

/// An attempt's claim to be the result of its workflow.
struct Claim {
  WorkflowResult result;
  bool from_statuses_alone = false;  ///< A paste is dated when we got it, so it never counts as newer than a run.
  Time began;
  std::string_view forge_id;
  int attempt = 0;

  [[nodiscard]] auto age() const { return std::tuple(!from_statuses_alone, began, forge_id.size(), forge_id, attempt); }
};

bool is_decisive(Outcome outcome) {
  return outcome == Outcome::success || outcome == Outcome::failure || is_open(outcome);
}

Claim claim_of_run(const RunRecord& run) {
  const auto& [seen, derived] = std::tie(run.seen, run.derived);
  const auto fork_owner = std::string_view{seen.fork}.substr(0, seen.fork.find('/'));
  return {.result = {.workflow_id = derived.workflow_id,
                     .name = derived.workflow_id == 0 ? "run " + seen.forge_id : "",
                     .event = seen.event,
                     .branch = seen.fork.empty() ? seen.branch : fmt::format("{}:{}", fork_owner, seen.branch),
                     .dated_at = derived.dated_at,
                     .run_id = run.id,
                     .outcome = derived.hides_failure ? Outcome::failure : derived.outcome},
          .began = derived.attempt > 1 ? seen.state.started_at.value_or(derived.dated_at) : derived.dated_at,
          .forge_id = seen.forge_id,
          .attempt = derived.attempt};
}

Outcome outcome_of_jobs(const Attempt& attempt) {
  std::set<Outcome> outcomes;
  for (const auto* job : attempt.carried) outcomes.insert(job->derived.outcome);
  for (std::size_t index = 0; const auto* job : attempt.jobs) {
    // Without their run, a Gitea job's executions lie side by side in one attempt. The last counts.
    const auto& id = job->seen.forge_id;
    ++index;
    if (index < attempt.jobs.size() && !id.empty() && attempt.jobs[index]->seen.forge_id == id) continue;
    if (timed_out(*job) || failed_before_cancelling(*job, attempt)) return Outcome::failure;
    if (job->derived.outcome != Outcome::failure) outcomes.insert(job->derived.outcome);
  }
  using enum Outcome;
  for (const auto outcome : {failure, running, queued, cancelled, success, unknown}) {
    if (outcomes.contains(outcome)) return outcome;
  }
  return skipped;
}

Claim claim_of_jobs(const Attempt& attempt) {
  const auto& first =
      **std::ranges::min_element(attempt.jobs, {}, [](const auto* job) { return job->derived.dated_at; });
  std::string name;
  if (first.derived.workflow_id == 0) {
    name = first.seen.run_forge_id.empty() ? first.seen.name : "run " + first.seen.run_forge_id;
  }
  // On Gitea a re-run job keeps its first `created_at`.
  const auto began = first.derived.attempt > 1 ? first.seen.state.started_at.value_or(Time{}) : Time{};
  return {.result = {.workflow_id = first.derived.workflow_id,
                     .name = std::move(name),
                     .event = first.derived.event,
                     .branch = first.derived.branch,
                     .dated_at = first.derived.dated_at,
                     .outcome = outcome_of_jobs(attempt)},
          .from_statuses_alone = first.status_id != 0,
          .began = std::max(first.derived.dated_at, began),
          .forge_id = first.seen.run_forge_id.empty() ? first.seen.forge_id : first.seen.run_forge_id,
          .attempt = first.derived.attempt};
}

WorkflowResult winner_of(std::vector<Claim>& claims) {
  // The newest decisive claim comes last; without one, the newest cancelled one.
  std::ranges::stable_sort(claims, {}, [](const Claim& claim) {
    return std::tuple(is_decisive(claim.result.outcome), claim.result.outcome == Outcome::cancelled, claim.age());
  });
  auto result = claims.back().result;
  result.decides = event_decides(result.event) && is_decisive(result.outcome);
  result.retried = result.outcome == Outcome::success && std::ranges::any_of(claims, [](const Claim& claim) {
                     return claim.result.outcome == Outcome::failure;
                   });
  return result;
}

using WorkflowName = std::pair<Id, std::string_view>;

}  // namespace

bool event_decides(std::string_view event) {
  return event != "dynamic" && event != "schedule" && event != "issues" && event != "issue_comment";
}

std::vector<WorkflowResult> workflow_results(std::span<const Attempt> attempts) {
  std::map<std::tuple<Id, std::string, std::string>, std::vector<Claim>> claims;
  for (const auto& attempt : attempts) {
    auto claim = attempt.run != nullptr ? claim_of_run(*attempt.run) : claim_of_jobs(attempt);
    // gh's text has one mark for failed and cancelled runs.
    if (claim.result.outcome == Outcome::unknown && !attempt.jobs.empty())
      claim.result.outcome = outcome_of_jobs(attempt);
    claims[{claim.result.workflow_id, claim.result.name, claim.result.event}].push_back(std::move(claim));
  }
  std::vector<WorkflowResult> results;
  results.reserve(claims.size());
  for (auto& [key, rivals] : claims) results.push_back(winner_of(rivals));

  std::set<WorkflowName> decided;
  for (const auto& result : results) {
    if (result.decides) decided.emplace(result.workflow_id, result.name);
  }
  for (auto& result : results) {
    result.missing = result.outcome == Outcome::cancelled && event_decides(result.event) &&
                     !decided.contains({result.workflow_id, result.name});
  }
  return results;
}

CommitRecord::Derived judge_commit(std::span<const WorkflowResult> results) {
  CommitRecord::Derived commit;
  std::set<WorkflowName> missing;
  const WorkflowResult* home = nullptr;
  const auto homeliness = [](const WorkflowResult& result) {
    return std::tuple(!result.branch.empty(), result.event == "push", event_decides(result.event),
                      -result.dated_at.time_since_epoch(), std::string_view{result.branch});
  };
  const auto note = [&](Verdict verdict) { commit.verdict = std::min(commit.verdict.value_or(verdict), verdict); };
  for (const auto& result : results) {
    commit.dated_at = std::min(commit.dated_at.value_or(result.dated_at), result.dated_at);
    // A commit's branch is the first that it was pushed to; a tag comes later.
    if (home == nullptr || homeliness(result) > homeliness(*home)) home = &result;
    if (result.missing) {
      missing.emplace(result.workflow_id, result.name);
      note(Verdict::unverified);
    } else if (result.decides) {
      note(result.outcome == Outcome::failure ? Verdict::failed
           : is_open(result.outcome)          ? Verdict::pending
                                              : Verdict::passed);
    }
  }
  if (home != nullptr) commit.branch = home->branch;
  commit.missing = std::ssize(missing);
  return commit;
}

}  // namespace rundown::explain
