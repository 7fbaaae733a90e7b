#pragma once

#include <optional>
#include <span>
#include <vector>

#include "ingest/model/records.hpp"
#include "storage/connection.hpp"

namespace rundown::storage {

/// `rest` follows "FROM jobs". For the queries of this folder.
[[nodiscard]] std::vector<JobRecord> select_jobs(Connection& db, std::string_view rest, std::span<const Value> values);

[[nodiscard]] std::optional<JobRecord> find_job(Connection& db, Id id);
[[nodiscard]] std::vector<JobRecord> jobs_of_commit(Connection& db, Id commit_id);

/// Every execution, in every repository.
[[nodiscard]] std::vector<JobRecord> jobs_with_forge_id(Connection& db, std::string_view forge_id);

/// These two write all but `derived`. A job whose `id` is 0 gets a new one.
void insert_job(Connection& db, JobRecord& job);
void update_job(Connection& db, const JobRecord& job);
void save_derived(Connection& db, const JobRecord& job);

/// With its steps.
void delete_job(Connection& db, Id id);

[[nodiscard]] std::vector<Step> steps_of_job(Connection& db, Id job_id);
void save_steps(Connection& db, Id job_id, std::span<const Step> steps);

/// The two latest executions before `job` that have its workflow, name and `limit`, newest first.
[[nodiscard]] std::vector<Precedent> jobs_at_limit_before(Connection& db, const JobRecord& job);

/// The commits of the executions for which `job` may be one of those two.
[[nodiscard]] std::vector<Id> commits_at_limit_after(Connection& db, const JobRecord& job);

/// True if no job had run on the label before.
bool note_label_served(Connection& db, Id repository_id, std::string_view label);
[[nodiscard]] bool is_label_served(Connection& db, Id repository_id, std::string_view label);

/// The commits with a job that is taken to have found no runner.
[[nodiscard]] std::vector<Id> commits_without_runner(Connection& db, Id repository_id);

}  // namespace rundown::storage
