#include "storage/workflow_store.hpp"

#include <fmt/format.h>

namespace rundown::storage {
namespace {

std::vector<WorkflowRecord> select_workflows(Connection& db, std::string_view where, Connection::Values values) {
  std::vector<WorkflowRecord> found;
  db.query(fmt::format("SELECT id, repository_id, key, path, name, named_at, named_runs, shown_name "
                       "FROM workflows WHERE {}",
                       where),
           values, [&](const Row& row) {
             auto& it = found.emplace_back();
             row.read(it.id, it.repository_id, it.key, it.path, it.name, it.named_at, it.named_runs, it.shown_name);
           });
  return found;
}

}  // namespace

std::optional<WorkflowRecord> find_workflow(Connection& db, Id id) {
  return first_of(select_workflows(db, "id = ?", {id}));
}

std::optional<WorkflowRecord> find_workflow(Connection& db, Id repository_id, std::string_view key) {
  return first_of(select_workflows(db, "repository_id = ? AND key = ?", {repository_id, key}));
}

std::vector<WorkflowRecord> workflows_shown_as(Connection& db, Id repository_id, std::string_view name) {
  return select_workflows(db, "repository_id = ? AND shown_name = ?", {repository_id, name});
}

std::vector<WorkflowRecord> all_workflows(Connection& db) {
  return select_workflows(db, "true ORDER BY shown_name, key, repository_id", {});
}

void save_workflow(Connection& db, WorkflowRecord& workflow) {
  if (workflow.id == 0) workflow.id = db.next_id("workflows");
  db.execute(
      "INSERT INTO workflows VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET path = excluded.path, "
      "name = excluded.name, named_at = excluded.named_at, named_runs = excluded.named_runs, "
      "shown_name = excluded.shown_name",
      {workflow.id, workflow.repository_id, workflow.key, workflow.path, workflow.name, workflow.named_at,
       workflow.named_runs, workflow.shown_name});
}

void count_run_name(Connection& db, Id workflow_id, std::string_view name, int change) {
  db.execute(
      "INSERT INTO workflow_run_names VALUES (?, ?, ?) "
      "ON CONFLICT (workflow_id, name) DO UPDATE SET runs = workflow_run_names.runs + excluded.runs",
      {workflow_id, name, change});
}

RunName commonest_run_name(Connection& db, Id workflow_id) {
  RunName commonest;
  db.query("SELECT name, runs FROM workflow_run_names WHERE workflow_id = ? ORDER BY runs DESC, name DESC LIMIT 1",
           {workflow_id}, [&](const Row& row) { row.read(commonest.name, commonest.runs); });
  return commonest;
}

std::vector<Id> commits_naming_workflow(Connection& db, Id repository_id, std::string_view name) {
  return db.column<Id>(
      "SELECT commit_id FROM jobs WHERE run_id = 0 AND standing > 0 AND repository_id = ? AND seen_workflow = ? "
      "UNION SELECT commit_id FROM runs WHERE repository_id = ? AND workflow_key = ?",
      {repository_id, name, repository_id, fmt::format("{}{}", made_up_key, name)});
}

}  // namespace rundown::storage
