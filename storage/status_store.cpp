#include "storage/status_store.hpp"

#include <fmt/format.h>

#include "storage/statements.hpp"

namespace rundown::storage {
namespace {

constexpr std::string_view status_columns =
    "commit_id, first_seen_at, ordinal, workflow, name, event, outcome, forge_outcome, seconds, url, reported_at";

std::vector<StatusRecord> select_statuses(Connection& db, std::string_view where, Connection::Values values) {
  std::vector<StatusRecord> found;
  db.query(fmt::format("SELECT id, {} FROM statuses WHERE {}", status_columns, where), values, [&](const Row& row) {
    auto& [id, first_seen_at, ordinal, seen] = found.emplace_back();
    Id commit_id = 0;
    row.read(id, commit_id, first_seen_at, ordinal, seen.workflow, seen.name, seen.event, seen.outcome,
             seen.forge_outcome, seen.duration, seen.url, seen.reported_at);
  });
  return found;
}

}  // namespace

std::vector<StatusRecord> statuses_of_commit(Connection& db, Id commit_id) {
  return select_statuses(db, "commit_id = ? ORDER BY name, id", {commit_id});
}

std::vector<StatusRecord> statuses_named(Connection& db, Id commit_id, std::string_view name) {
  return select_statuses(db, "commit_id = ? AND name = ? ORDER BY id", {commit_id, name});
}

void save_status(Connection& db, Id commit_id, StatusRecord& status) {
  static const auto insert = insert_statement("statuses", status_columns);
  static const auto update = update_statement("statuses", status_columns);
  const bool is_new = status.id == 0;
  if (is_new) status.id = db.next_id("statuses");
  const auto& seen = status.seen;
  db.execute(is_new ? insert : update,
             {commit_id, status.first_seen_at, status.ordinal, seen.workflow, seen.name, seen.event, seen.outcome,
              seen.forge_outcome, seen.duration, seen.url, seen.reported_at, status.id});
}

}  // namespace rundown::storage
