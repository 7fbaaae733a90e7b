#pragma once

#include "ingest/github/records.hpp"

// The objects of Gitea and Forgejo. Most imitate GitHub's, with other meanings. Call the readers inside
// `json::Value::checked`.
namespace rundown::gitea {

/// Whether the addresses or the shape of a record, or of a delivery, are those of Gitea or Forgejo.
[[nodiscard]] bool is_from_gitea(const json::Value& record);

/// Forgejo has a run object of its own.
[[nodiscard]] bool is_forgejo_run(const json::Value& record);

/// An item of `/actions/tasks`. It is listed as a run but is a job's attempt, with neither the job's id nor the run's.
[[nodiscard]] bool is_task(const json::Value& record);

[[nodiscard]] RunFact read_run(const json::Value& run, const github::Enclosing& enclosing);

[[nodiscard]] JobFact read_job(const json::Value& job, const github::Enclosing& enclosing);

/// The outcome of an Actions job comes from the description, because the state calls a cancelled job `failure`.
[[nodiscard]] StatusFact read_status(const json::Value& status, const github::Enclosing& enclosing);

}  // namespace rundown::gitea
