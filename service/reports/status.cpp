#include "service/explain/causes.hpp"
#include "service/reports/answers.hpp"
#include "storage/job_store.hpp"
#include "storage/listings.hpp"
#include "storage/log_store.hpp"
#include "storage/repository_store.hpp"
#include "storage/workflow_store.hpp"

namespace rundown::reports {
namespace {

/// The first of the result's jobs to go wrong: the later ones often fail because of it.
std::optional<JobRecord> culprit(const Question& question, const storage::BranchResult& result, Id workflow_id) {
  auto jobs = storage::jobs_of_commit(question.db, result.commit_id);
  std::erase_if(jobs, [&](const JobRecord& job) {
    const auto& it = job.derived;
    return it.run_id != result.run_id || it.workflow_id != workflow_id ||
           (it.outcome != Outcome::failure && !explain::timed_out(job));
  });
  std::ranges::sort(jobs, {},
                    [](const JobRecord& job) { return std::tie(job.seen.state.completed_at, job.seen.name); });
  return storage::first_of(std::move(jobs));
}

Json branch_status(const Question& question, const RepositoryRecord& repository,
                   std::span<const WorkflowRecord> workflows) {
  const auto& branch = question.lookup.default_branch(repository.id);
  auto red = Json::array();
  for (const auto& workflow : workflows) {
    if (workflow.repository_id != repository.id) continue;
    if (auto json = red_json(question, workflow); !json.is_null()) red.push_back(std::move(json));
  }
  const bool has_results = question.lookup.last_result_on_default_branch(repository.id).has_value();
  storage::Filter on_branch{.repository_ids = std::vector{repository.id}};
  if (!branch.empty()) on_branch.branch = branch;
  const auto latest = storage::first_of(storage::list_commits(question.db, on_branch, {.limit = 1}));
  return {{"host", text_json(repository.seen.host)},
          {"repository", repository.seen.name},
          {"branch", text_json(branch)},
          {"branch_assumed", repository.seen.default_branch.empty() && !branch.empty()},
          {"state", !has_results  ? "unknown"
                    : red.empty() ? "green"
                                  : "red"},
          {"latest", latest ? commit_json(question, *latest) : Json()},
          {"red", std::move(red)}};
}

}  // namespace

Json red_json(const Question& question, const WorkflowRecord& workflow) {
  auto& lookup = question.lookup;
  const auto& branch = lookup.default_branch(workflow.repository_id);
  const auto last = branch.empty() ? std::nullopt : storage::last_result(question.db, workflow.id, branch);
  if (!last || last->outcome != Outcome::failure) return nullptr;
  // A workflow that was deleted while red must not keep the branch red for ever.
  if (last->dated_at + std::chrono::days{30} < lookup.last_result_on_default_branch(workflow.repository_id)) {
    return nullptr;
  }
  const auto [first, failures] = storage::failing_streak(question.db, workflow.id, branch);
  const auto job = culprit(question, *last, workflow.id).value_or(JobRecord{});
  const auto log = storage::find_log(question.db, job.derived.log_id).value_or(LogRecord{});
  return {{"workflow", workflow.shown_name},
          {"workflow_id", workflow.id},
          {"since_commit", text_json(lookup.commit(first.commit_id).sha())},
          {"since", time_json(first.dated_at)},
          {"commit", text_json(lookup.commit(last->commit_id).sha())},
          {"failures", failures},
          {"run_id", id_json(last->run_id)},
          {"job_id", id_json(job.id)},
          {"job", text_json(job.seen.name)},
          {"headline", question.log_text(log.headline)},
          {"headline_line", id_json(log.headline_line)}};
}

Result<Json> answer_status(const Question& question) {
  const auto& wanted = question.filter.repository_ids;
  auto repositories = storage::all_repositories(question.db);
  std::erase_if(repositories,
                [&](const RepositoryRecord& it) { return wanted && !std::ranges::contains(*wanted, it.id); });
  const auto workflows = storage::all_workflows(question.db);
  return question.list_part(repositories,
                            [&](const RepositoryRecord& it) { return branch_status(question, it, workflows); });
}

}  // namespace rundown::reports
