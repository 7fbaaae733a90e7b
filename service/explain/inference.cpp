#include "service/explain/inference.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "ingest/model/text.hpp"
#include "service/explain/timing.hpp"

namespace rundown::explain {
namespace {

using namespace std::chrono_literals;

Cancellation inferred(Cause cause, std::string evidence) { return {cause, Certainty::inferred, std::move(evidence)}; }

/// Forge ids are numbers that rise.
bool is_later_id(std::string_view id, std::string_view than) {
  return std::pair(id.size(), id) > std::pair(than.size(), than);
}

/// "test" for "test (linux, 3.12)"; empty for a job outside a matrix.
std::string_view matrix_name(std::string_view name) {
  const auto values = name.find(" (");
  return values == std::string_view::npos ? std::string_view{} : name.substr(0, values);
}

}  // namespace

SupersedingWindow superseding_window(Forge forge) {
  // Gitea cancels just before it creates the new run. GitHub cancels after, and gives a job five minutes to stop.
  return reuses_ids(forge) ? SupersedingWindow{2s, 2s} : SupersedingWindow{330s, 0s};
}

std::string mention(const JobRecord& job) {
  const auto& seen = job.seen;
  return seen.forge_id.empty() ? fmt::format("job {}", seen.name)
                               : fmt::format("job {} ({})", seen.forge_id, seen.name);
}

Inference::Inference(const Attempt& attempt, Forge forge, Surroundings& surroundings)
    : attempt_(attempt), forge_(forge), surroundings_(surroundings) {
  for (const auto* job : attempt.jobs) {
    if (job->derived.outcome == Outcome::failure) failed_jobs_.push_back(job);
  }
  const auto* run = attempt.run;
  if (run == nullptr || run->derived.workflow_id == 0 || run->derived.lineage.empty()) return;
  if (!run->derived.cancelled_from || !run->derived.cancelled_until) return;
  const auto [before, after] = superseding_window(forge);
  newer_runs_ = surroundings.runs_created_between(*run, *run->derived.cancelled_from - before,
                                                  *run->derived.cancelled_until + after);
  std::erase_if(newer_runs_, [&](const Neighbour& other) {
    const bool before_this_attempt = run->derived.attempt > 1 && other.created_at < run->seen.state.started_at;
    return before_this_attempt || !is_later_id(other.forge_id, run->seen.forge_id);
  });
}

std::optional<Cancellation> Inference::superseded(std::optional<Time> end) const {
  if (!end) return std::nullopt;
  const auto [before, after] = superseding_window(forge_);
  for (const auto& newer : newer_runs_) {
    const auto lead = *end - newer.created_at;
    if (lead > before || lead < -after) continue;
    auto found = inferred(
        Cause::superseded,
        fmt::format("Newer run {}{} of the same workflow and branch was created {} this ended.", newer.forge_id,
                    is_made_up(newer.commit_key) ? "" : fmt::format(" (commit {})", short_sha(newer.commit_key)),
                    lead > 0s ? format_duration(lead) + " before" : "as"));
    found.superseded_by = newer.id;
    return found;
  }
  return std::nullopt;
}

std::optional<Cancellation> Inference::fail_fast(const JobRecord& job) const {
  const auto end = end_of(job, attempt_);
  const auto matrix = matrix_name(job.seen.name);
  // Gitea's fail-fast cancels nothing.
  if (!end || matrix.empty() || reuses_ids(forge_)) return std::nullopt;
  for (const auto* sibling : failed_jobs_) {
    const auto failed_at = sibling->seen.state.completed_at;
    if (!failed_at || *failed_at > *end || *end - *failed_at > 1min) continue;
    if (matrix_name(sibling->seen.name) != matrix) continue;
    return inferred(Cause::fail_fast, fmt::format("In the same matrix, {} failed {} before this ended.",
                                                  mention(*sibling), format_duration(*end - *failed_at)));
  }
  return std::nullopt;
}

std::optional<Cancellation> Inference::no_runner(const JobRecord& job) const {
  const auto wait = job.derived.queue_seconds;
  if (!job.derived.never_started || !wait || *wait <= 1min) return std::nullopt;
  if (*wait >= 24h - 5min) {
    return inferred(Cause::no_runner, fmt::format("No runner took {} in {}, which is when forges give up.",
                                                  mention(job), format_duration(*wait)));
  }
  for (const auto& label : job.seen.labels) {
    if (surroundings_.is_label_served(label)) continue;
    return inferred(Cause::no_runner, fmt::format("For {}, {} waited on the label '{}', which no runner has served.",
                                                  format_duration(*wait), mention(job), label));
  }
  return std::nullopt;
}

std::optional<Cancellation> Inference::timeout(JobRecord& job) const {
  const auto took = job.derived.run_seconds;
  if (!took || *took < 1min || job.seen.forge_id.empty() || job.derived.workflow_id == 0) return std::nullopt;
  // Real time-outs overshoot by 18 to 37 s.
  const auto overshoot = *took % 1min;
  if (overshoot > 45s) return std::nullopt;
  const auto limit = *took - overshoot;
  job.derived.limit = limit;

  // Any whole minute can come twice by chance; a multiple of five seldom does.
  const auto precedents = surroundings_.jobs_at_limit_before(job);
  const bool stated = std::ranges::contains(precedents, Certainty::confirmed, &Precedent::certainty);
  if (!stated && precedents.size() < (limit % 5min == 0s ? 1U : 2U)) return std::nullopt;
  return inferred(Cause::timeout,
                  fmt::format("Like job {} before it, {} stopped just past {}, by {}.", precedents.front().forge_id,
                              mention(job), format_duration(limit), format_duration(overshoot)));
}

}  // namespace rundown::explain
