#include "service/explain/causes.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "ingest/model/text.hpp"
#include "service/explain/inference.hpp"
#include "service/explain/timing.hpp"
#include "service/explain/wordings.hpp"

namespace rundown::explain {
namespace {

std::string sentence_for(const JobRecord& job, const Statement& statement) {
  auto sentence = fmt::format("{} {}: \"{}\"", mention(job), statement.meaning, statement.quote);
  sentence.front() = 'J';
  return statement.quote.ends_with('.') ? sentence : sentence + ".";
}

/// "35m0s", or in the older wording "360 minutes".
std::optional<Seconds> stated_limit(std::string_view detail) {
  if (const auto limit = parse_duration(detail)) return limit;
  const auto minutes = parse_integer(detail.substr(0, detail.find(" minute")));
  if (!minutes || *minutes < 0 || *minutes > 1'000'000) return std::nullopt;
  return std::chrono::minutes{*minutes};
}

/// These stop a whole run, not one job.
bool stops_the_run(Cause cause) {
  return cause == Cause::superseded || cause == Cause::manual || cause == Cause::deadlock;
}

void apply_statement(JobRecord& job, const Statement& statement, const Attempt& attempt, const Inference& inference) {
  auto& derived = job.derived;
  if (statement.cause == Cause::timeout) derived.limit = stated_limit(statement.detail);
  if (derived.outcome == Outcome::failure || !statement.cause) {
    derived.failure_reason = statement.reason;
    derived.failure_evidence = sentence_for(job, statement);
    return;
  }
  auto& stated = derived.cancellation.emplace(*statement.cause, Certainty::confirmed, sentence_for(job, statement));
  if (stated.cause != Cause::superseded) return;
  stated.concurrency_group = statement.detail;
  if (const auto newer = inference.superseded(end_of(job, attempt))) {
    stated.superseded_by = newer->superseded_by;
    stated.evidence += " " + newer->evidence;
  }
}

Cancellation unknown_for(const JobRecord& job, const Attempt& attempt, Forge forge) {
  const auto& derived = job.derived;
  std::string known = "Cause unknown.";
  if (derived.never_started) {
    known = derived.queue_seconds > Seconds{0}
                ? fmt::format("Never started, cause unknown: it waited {}.", format_duration(*derived.queue_seconds))
                : "Never started, cause unknown.";
  } else if (derived.run_seconds) {
    known = fmt::format("Stopped after {}, cause unknown.", format_duration(*derived.run_seconds));
  }
  std::string_view remedy = "Its annotations would say why: `rundown sync` fetches them.";
  if (job.status_id != 0 && attempt.run == nullptr) {
    remedy = "A status line gives no reason: `rundown sync` fetches the run and its times, which may settle it.";
  } else if (attempt.run == nullptr) {
    remedy = "Its run is not known: `rundown sync` fetches it.";
  } else if (reuses_ids(forge)) {
    remedy = "No newer run or missing runner explains it, and the forge does not record who cancels by hand.";
  }
  return {.evidence = fmt::format("{} {}", known, remedy)};
}

Cancellation unknown_for(const RunRecord& run) {
  using namespace std::chrono_literals;
  const auto took = run.derived.run_seconds;
  std::string_view clue = "No newer run of the workflow appeared on its branch in time.";
  if (run.derived.lineage.empty()) clue = "Without its branch, no newer run can be tied to it.";
  if (!run.derived.created_at || !run.derived.completed_at) clue = "Without its times, no newer run can be tied to it.";
  if (took >= 6h && took < 6h + 20min) clue = "That is just past six hours, GitHub's default limit for a job.";
  return {.evidence = fmt::format(
              "{} {} Its jobs and their annotations may say why: `rundown sync` fetches them.",
              took ? fmt::format("Stopped after {}, cause unknown.", format_duration(*took)) : "Cause unknown.", clue)};
}

/// What stopped a whole run stopped all its jobs, except those that had been cancelled well before.
std::optional<Cancellation> shared_with(const JobRecord* sibling, const JobRecord& job, const Attempt& attempt) {
  if (sibling == nullptr) return std::nullopt;
  const auto gap = elapsed(end_of(job, attempt), end_of(*sibling, attempt));
  if (gap > superseding_window(Forge::github).before) return std::nullopt;
  auto shared = sibling->derived.cancellation;
  shared->certainty = Certainty::inferred;
  shared->evidence = "Cancelled with the rest of its run. " + shared->evidence;
  return shared;
}

/// The cancelled job whose cause says most about the whole run.
const JobRecord* most_telling_job(const Attempt& attempt) {
  const auto rank = [](const JobRecord* job) {
    const auto& why = *job->derived.cancellation;
    return std::tuple(why.certainty, !stops_the_run(why.cause), why.cause == Cause::fail_fast, why.cause);
  };
  const JobRecord* best = nullptr;
  for (const auto* job : attempt.jobs) {
    if (job->derived.cancellation && (best == nullptr || rank(job) < rank(best))) best = job;
  }
  return best;
}

void explain_jobs(const Attempt& attempt, const CommitFacts& facts, const Inference& inference) {
  for (auto* job : attempt.jobs) {
    if (job->derived.outcome != Outcome::cancelled && job->derived.outcome != Outcome::failure) continue;
    const auto own =
        std::ranges::equal_range(facts.annotations, job->seen.forge_id, {}, &AnnotationRecord::job_forge_id);
    if (const auto statement = read_statement(own)) apply_statement(*job, *statement, attempt, inference);
  }
  const auto* stated = most_telling_job(attempt);
  if (stated != nullptr && !stops_the_run(stated->derived.cancellation->cause)) stated = nullptr;

  for (auto* job : attempt.jobs) {
    if (job->derived.outcome != Outcome::cancelled || job->derived.cancellation) continue;
    job->derived.cancellation = shared_with(stated, *job, attempt)
                                    .or_else([&] { return inference.superseded(end_of(*job, attempt)); })
                                    .or_else([&] { return inference.fail_fast(*job); })
                                    .or_else([&] { return inference.no_runner(*job); })
                                    .or_else([&] { return inference.timeout(*job); })
                                    .value_or(unknown_for(*job, attempt, facts.forge));
  }
}

Cancellation explain_run(const Attempt& attempt, const Inference& inference) {
  const auto* job = most_telling_job(attempt);
  if (job != nullptr && job->derived.cancellation->certainty == Certainty::confirmed) return *job->derived.cancellation;
  if (auto newer = inference.superseded(cancellation_end(attempt))) return *newer;
  return job != nullptr ? *job->derived.cancellation : unknown_for(*attempt.run);
}

}  // namespace

bool timed_out(const JobRecord& job) {
  return job.derived.cancellation && job.derived.cancellation->cause == Cause::timeout;
}

bool failed_before_cancelling(const JobRecord& job, const Attempt& attempt) {
  const auto failed_at = job.seen.state.completed_at;
  return job.derived.outcome == Outcome::failure &&
         (!failed_at || !attempt.cancelling_began || failed_at <= attempt.cancelling_began);
}

void derive_causes(Attempt& attempt, const CommitFacts& facts, Surroundings& surroundings) {
  const Inference inference(attempt, facts.forge, surroundings);
  explain_jobs(attempt, facts, inference);
  if (attempt.run == nullptr || attempt.run->derived.outcome != Outcome::cancelled) return;
  attempt.run->derived.cancellation = explain_run(attempt, inference);
  attempt.run->derived.hides_failure = std::ranges::any_of(
      attempt.jobs, [&](const JobRecord* job) { return timed_out(*job) || failed_before_cancelling(*job, attempt); });
}

}  // namespace rundown::explain
