#include "service/explain/findings.hpp"

#include <algorithm>
#include <set>
#include <span>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "ingest/model/text.hpp"
#include "service/explain/causes.hpp"
#include "service/explain/finding_rules.hpp"

namespace rundown::explain {
namespace {

/// Half as much again, rounded up to five minutes.
std::string roomier_limit(Seconds limit) {
  using FiveMinutes = std::chrono::duration<std::int64_t, std::ratio<300>>;
  const std::chrono::minutes roomier = std::chrono::ceil<FiveMinutes>(limit * 3 / 2);
  return fmt::format("timeout-minutes: {}\n", roomier.count());
}

void find_timeouts(const Observations& seen, Findings& findings) {
  std::map<std::pair<Id, std::string>, std::vector<const JobRecord*>> by_job;
  for (const auto& job : seen.stopped_jobs) {
    if (timed_out(job)) by_job[{job.derived.workflow_id, job.seen.name}].push_back(&job);
  }
  for (const auto& [key, jobs] : by_job) {
    const auto& latest = jobs.front()->derived;
    Seconds lost{};
    for (const auto* job : jobs) lost += job->derived.run_seconds.value_or(Seconds{});
    findings.push_back({
        .kind = "timeout",
        .title = fmt::format("{} times out{}", key.second, latest.limit ? " at " + format_duration(*latest.limit) : ""),
        .evidence = fmt::format("{}, each shown by the forge as merely cancelled. The latest: {}",
                                counted(std::ssize(jobs), "time-out"), latest.cancellation->evidence),
        .workflows = {seen.workflow_name(key.first)},
        .count = std::ssize(jobs),
        .unit = "job",
        .time = lost,
        .weight = 5,
        .fix =
            "If its log shows a long silence, find what hangs. If it was still working, split it or raise its limit.",
        .yaml = latest.limit ? roomier_limit(*latest.limit) : "",
        .report = "jobs",
        .filter = {{"cause", "timeout"}, {"name", key.second}},
    });
  }
  for (const auto& job : seen.close_to_limit) {
    if (by_job.contains({job.workflow_id, job.name})) continue;
    findings.push_back({
        .kind = "near_limit",
        .title = fmt::format("{} is near its limit of {}", job.name, format_duration(job.limit)),
        .evidence = fmt::format("{} came close; the slowest took {}.", counted(job.close_passes, "passing run"),
                                format_duration(job.slowest_pass)),
        .workflows = {seen.workflow_name(job.workflow_id)},
        .count = job.close_passes,
        .unit = "job",
        .fix = "Split it or make it quicker, or raise its limit before it starts to time out.",
        // A hosted job cannot be given more than six hours.
        .yaml = job.limit < std::chrono::hours{6} ? roomier_limit(job.limit) : "",
        .report = "jobs",
        .filter = {{"outcome", "success"}, {"name", job.name}},
    });
  }
}

void find_missing_runners(const Observations& seen, Findings& findings) {
  std::map<std::vector<std::string>, std::vector<const JobRecord*>> by_labels;
  for (const auto& job : seen.stopped_jobs) {
    if (!timed_out(job)) by_labels[job.seen.labels].push_back(&job);
  }
  for (const auto& [labels, jobs] : by_labels) {
    std::map<Id, std::int64_t> workflows;
    Seconds waited{};
    for (const auto* job : jobs) {
      ++workflows[job->derived.workflow_id];
      waited += job->derived.queue_seconds.value_or(Seconds{});
    }
    findings.push_back({
        .kind = "no_runner",
        .title = labels.empty() ? "Jobs found no runner" : fmt::format("No runner for {}", fmt::join(labels, ", ")),
        .evidence =
            fmt::format("{} waited {} in all and never started. The latest: {}", counted(std::ssize(jobs), "job"),
                        format_duration(waited), jobs.front()->derived.cancellation->evidence),
        .workflows = ranked_workflows(seen, workflows),
        .count = std::ssize(jobs),
        .unit = "job",
        .time = waited,
        .weight = 3,
        .fix =
            "Bring a runner with these labels online for this repository, or change `runs-on` to labels that one has. "
            "If the runners are the forge's own, look for an outage on its status page.",
        .report = "jobs",
        .filter = {{"cause", "no_runner"}},
    });
  }
}

void find_hidden_failures(const Observations& seen, Findings& findings) {
  std::map<Id, std::int64_t> workflows;
  std::int64_t count = 0;
  for (const auto& run : seen.runs) {
    // Time-outs have a finding of their own.
    if (!run.hides_failure || run.cause == Cause::timeout) continue;
    ++workflows[run.workflow_id];
    ++count;
  }
  if (count == 0) return;
  auto names = ranked_workflows(seen, workflows);
  findings.push_back({
      .kind = "hidden_failure",
      .title = "Cancelled runs hide real failures",
      .evidence = fmt::format("In {} of {}, a job had failed before the cancelling began.",
                              counted(count, "cancelled run"), first_few(names)),
      .workflows = std::move(names),
      .count = count,
      .unit = "run",
      .weight = 2,
      .fix = "Read those failures: the forge shows the runs as cancelled. A last job like this, made a required check, "
             "still fails.",
      .yaml = "result:\n"
              "  if: always() && contains(needs.*.result, 'failure')\n"
              "  needs: [build, test]  # the workflow's other jobs\n"
              "  runs-on: ubuntu-latest\n"
              "  steps:\n"
              "    - run: exit 1\n",
      .report = "runs",
      .filter = {{"outcome", "cancelled"}, {"hides_failure", "true"}},
  });
}

}  // namespace

std::vector<std::string> ranked_workflows(const Observations& seen, const std::map<Id, std::int64_t>& counts) {
  std::set<std::pair<std::int64_t, std::string>> ranked;
  for (const auto& [id, count] : counts) ranked.emplace(-count, seen.workflow_name(id));
  std::vector<std::string> names;
  names.reserve(ranked.size());
  for (const auto& [count, name] : ranked) names.push_back(name);
  return names;
}

std::string first_few(const std::vector<std::string>& names) {
  if (names.size() < 2) return fmt::to_string(fmt::join(names, ""));
  const auto listed = std::span(names).first(std::min<std::size_t>(names.size() - 1, 3));
  const auto others = names.size() - listed.size();
  return fmt::format("{} and {}", fmt::join(listed, ", "), others == 1 ? names.back() : fmt::format("{} more", others));
}

std::vector<Finding> find_improvements(const Observations& seen) {
  Findings findings;
  for (const auto rule : {find_lost_results, find_wide_groups, find_timeouts, find_missing_runners,
                          find_hidden_failures, find_outdated_runs}) {
    rule(seen, findings);
  }
  return findings;
}

}  // namespace rundown::explain
