#pragma once

#include "service/reports/question.hpp"

// One function per question. docs/api.md describes their bodies.
namespace rundown::reports {

[[nodiscard]] Result<Json> answer_status(const Question& question);
[[nodiscard]] Result<Json> answer_summary(const Question& question);
[[nodiscard]] Result<Json> answer_cancellations(const Question& question);
[[nodiscard]] Result<Json> answer_waste(const Question& question);
[[nodiscard]] Result<Json> answer_runs(const Question& question);
[[nodiscard]] Result<Json> answer_run(const Question& question);
[[nodiscard]] Result<Json> answer_jobs(const Question& question);
[[nodiscard]] Result<Json> answer_job(const Question& question);
[[nodiscard]] Result<Json> answer_log(const Question& question);
[[nodiscard]] Result<Json> answer_commits(const Question& question);
[[nodiscard]] Result<Json> answer_commit(const Question& question);
[[nodiscard]] Result<Json> answer_workflows(const Question& question);
[[nodiscard]] Result<Json> answer_workflow(const Question& question);
[[nodiscard]] Result<Json> answer_runners(const Question& question);
[[nodiscard]] Result<Json> answer_incidents(const Question& question);
[[nodiscard]] Result<Json> answer_findings(const Question& question);
[[nodiscard]] Result<Json> answer_flaky(const Question& question);
[[nodiscard]] Result<Json> answer_failures(const Question& question);
[[nodiscard]] Result<Json> answer_search(const Question& question);
[[nodiscard]] Result<Json> answer_digest(const Question& question);
[[nodiscard]] Result<Json> answer_sources(const Question& question);

// Shapes that several answers share.
[[nodiscard]] Json run_json(const Question& question, const RunRecord& run);
[[nodiscard]] Json job_json(const Question& question, const JobRecord& job);
[[nodiscard]] Json commit_json(const Question& question, const CommitRecord& commit);

/// Null unless the workflow's latest result on its default branch is a failure.
[[nodiscard]] Json red_json(const Question& question, const WorkflowRecord& workflow);

}  // namespace rundown::reports
