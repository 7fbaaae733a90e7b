#include "storage/repository_store.hpp"

#include <fmt/format.h>

#include "ingest/model/text.hpp"

namespace rundown::storage {
namespace {

std::vector<RepositoryRecord> select_repositories(Connection& db, std::string_view rest, Connection::Values values) {
  std::vector<RepositoryRecord> found;
  db.query(fmt::format("SELECT id, forge, host, forge_id, name, default_branch, seen_at FROM repositories {}", rest),
           values, [&](const Row& row) {
             auto& [id, seen] = found.emplace_back();
             row.read(id, seen.forge, seen.host, seen.forge_id, seen.name, seen.default_branch, seen.seen_at);
           });
  return found;
}

}  // namespace

std::vector<RepositoryRecord> all_repositories(Connection& db) {
  return select_repositories(db, "ORDER BY name, host, id", {});
}

RepositoryRecord load_repository(Connection& db, Id id) { return select_repositories(db, "WHERE id = ?", {id}).at(0); }

std::vector<RepositoryRecord> repositories_known_as(Connection& db, std::string_view name, std::string_view forge_id) {
  return select_repositories(db,
                             "WHERE id IN (SELECT repository_id FROM repository_names WHERE name = ? "
                             "UNION SELECT id FROM repositories WHERE forge_id = ? AND forge_id <> '') ORDER BY id",
                             {lower_case(name), forge_id});
}

void save_repository(Connection& db, RepositoryRecord& repository) {
  if (repository.id == 0) repository.id = db.next_id("repositories");
  const auto& seen = repository.seen;
  db.execute(
      "INSERT INTO repositories VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET forge = excluded.forge, "
      "host = excluded.host, forge_id = excluded.forge_id, name = excluded.name, "
      "default_branch = excluded.default_branch, seen_at = excluded.seen_at",
      {repository.id, seen.forge, seen.host, seen.forge_id, seen.name, seen.default_branch, seen.seen_at});
}

void add_repository_name(Connection& db, Id id, std::string_view name) {
  db.execute("INSERT INTO repository_names VALUES (?, ?) ON CONFLICT DO NOTHING", {lower_case(name), id});
}

void dissolve_repository(Connection& db, Id from, Id to) {
  for (const auto& name : db.column<std::string>("SELECT name FROM repository_names WHERE repository_id = ?", {from})) {
    add_repository_name(db, to, name);
  }
  for (const auto* table : {"annotations", "logs"}) {
    db.execute(fmt::format("UPDATE {} SET repository_id = ? WHERE repository_id = ?", table), {to, from});
  }
  db.execute("DELETE FROM workflow_run_names WHERE workflow_id IN (SELECT id FROM workflows WHERE repository_id = ?)",
             {from});
  for (const auto* table : {"repository_names", "workflows", "run_commits", "served_labels"}) {
    db.execute(fmt::format("DELETE FROM {} WHERE repository_id = ?", table), {from});
  }
  db.execute("DELETE FROM repositories WHERE id = ?", {from});
}

std::string most_pushed_branch(Connection& db, Id repository_id) {
  return db
      .scalar<std::string>(
          "SELECT branch FROM (SELECT event, fork, branch FROM runs WHERE repository_id = ? "
          "ORDER BY dated_at DESC LIMIT 2000) latest WHERE event = 'push' AND fork = '' AND branch <> '' "
          "GROUP BY branch ORDER BY COUNT(*) DESC, branch LIMIT 1",
          {repository_id})
      .value_or("");
}

}  // namespace rundown::storage
