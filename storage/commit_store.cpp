#include "storage/commit_store.hpp"

#include <fmt/format.h>

namespace rundown::storage {
namespace {

std::optional<CommitRecord> select_commit(Connection& db, std::string_view rest, Connection::Values values) {
  return first_of(select_commits(db, rest, values));
}

}  // namespace

std::vector<CommitRecord> select_commits(Connection& db, std::string_view rest, std::span<const Value> values) {
  std::vector<CommitRecord> found;
  db.run(fmt::format("SELECT id, repository_id, key, author, title, dated_at, branch, verdict, missing "
                     "FROM commits {}",
                     rest),
         values, [&](const Row& row) {
           auto& [id, repository_id, key, author, title, derived] = found.emplace_back();
           row.read(id, repository_id, key, author, title, derived.dated_at, derived.branch, derived.verdict,
                    derived.missing);
         });
  return found;
}

std::optional<CommitRecord> find_commit(Connection& db, Id id) { return select_commit(db, "WHERE id = ?", {id}); }

std::optional<CommitRecord> find_commit(Connection& db, Id repository_id, std::string_view key) {
  if (is_made_up(key)) return select_commit(db, "WHERE key = ? AND repository_id = ?", {key, repository_id});
  auto longer = select_commit(db, "WHERE key >= ? AND key < ? AND repository_id = ? ORDER BY key LIMIT 1",
                              {key, fmt::format("{}g", key), repository_id});
  if (longer) return longer;
  auto before = select_commit(db, "WHERE key >= ? AND key < ? AND repository_id = ? ORDER BY key DESC LIMIT 1",
                              {key.substr(0, 4), key, repository_id});
  return before && key.starts_with(before->key) ? before : std::nullopt;
}

std::vector<Id> commits_of_repository(Connection& db, Id repository_id) {
  return db.column<Id>("SELECT id FROM commits WHERE repository_id = ? ORDER BY id", {repository_id});
}

void save_commit(Connection& db, CommitRecord& commit) {
  if (commit.id == 0) commit.id = db.next_id("commits");
  db.execute(
      "INSERT INTO commits (id, repository_id, key, author, title) VALUES (?, ?, ?, ?, ?) "
      "ON CONFLICT (id) DO UPDATE SET key = excluded.key, author = excluded.author, title = excluded.title",
      {commit.id, commit.repository_id, commit.key, commit.author, commit.title});
}

void save_derived(Connection& db, const CommitRecord& commit) {
  const auto& derived = commit.derived;
  db.execute("UPDATE commits SET dated_at = ?, branch = ?, verdict = ?, missing = ? WHERE id = ?",
             {derived.dated_at, derived.branch, derived.verdict, derived.missing, commit.id});
}

void move_commit_contents(Connection& db, Id from, Id to) {
  db.execute("UPDATE runs SET commit_id = ? WHERE commit_id = ?", {to, from});
  db.execute("UPDATE jobs SET commit_id = ? WHERE commit_id = ?", {to, from});
}

void delete_commit(Connection& db, Id id) {
  db.execute("DELETE FROM job_steps WHERE job_id IN (SELECT id FROM jobs WHERE commit_id = ?)", {id});
  db.execute(
      "DELETE FROM run_commits WHERE commit_id = ? AND run_forge_id IN "
      "(SELECT forge_id FROM runs WHERE commit_id = ? UNION SELECT run_forge_id FROM jobs WHERE commit_id = ?)",
      {id, id, id});
  for (const auto* table : {"runs", "jobs", "statuses", "results", "stale_commits"}) {
    db.execute(fmt::format("DELETE FROM {} WHERE commit_id = ?", table), {id});
  }
  db.execute("DELETE FROM commits WHERE id = ?", {id});
}

std::optional<CommitRecord> find_commit_of_run(Connection& db, Id repository_id, std::string_view run_forge_id) {
  return select_commit(db,
                       "WHERE id = (SELECT commit_id FROM run_commits WHERE run_forge_id = ? AND repository_id = ?)",
                       {run_forge_id, repository_id});
}

void save_commit_of_run(Connection& db, Id repository_id, std::string_view run_forge_id, Id commit_id) {
  db.execute(
      "INSERT INTO run_commits VALUES (?, ?, ?) "
      "ON CONFLICT (run_forge_id, repository_id) DO UPDATE SET commit_id = excluded.commit_id",
      {run_forge_id, repository_id, commit_id});
}

std::vector<WorkflowResult> results_of_commit(Connection& db, Id commit_id) {
  std::vector<WorkflowResult> results;
  db.query(
      "SELECT workflow_id, name, event, branch, dated_at, run_id, outcome, decides, missing, retried "
      "FROM results WHERE commit_id = ? ORDER BY position",
      {commit_id}, [&](const Row& row) {
        auto& it = results.emplace_back();
        row.read(it.workflow_id, it.name, it.event, it.branch, it.dated_at, it.run_id, it.outcome, it.decides,
                 it.missing, it.retried);
      });
  return results;
}

void replace_results(Connection& db, Id commit_id, std::span<const WorkflowResult> results) {
  const auto stored = results_of_commit(db, commit_id);
  for (std::size_t position = 0; position < results.size(); ++position) {
    const auto& it = results[position];
    if (position < stored.size()) {
      if (stored[position] == it) continue;
      db.execute("DELETE FROM results WHERE commit_id = ? AND position = ?", {commit_id, position});
    }
    db.execute("INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
               {commit_id, position, it.workflow_id, it.name, it.event, it.branch, it.dated_at, it.run_id, it.outcome,
                it.decides, it.missing, it.retried});
  }
  if (stored.size() > results.size()) {
    db.execute("DELETE FROM results WHERE commit_id = ? AND position >= ?", {commit_id, results.size()});
  }
}

}  // namespace rundown::storage
