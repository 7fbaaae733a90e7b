#include "storage/stale_store.hpp"

namespace rundown::storage {

void mark_stale(Connection& db, Id commit_id) {
  db.execute("INSERT INTO stale_commits VALUES (?) ON CONFLICT DO NOTHING", {commit_id});
}

void clear_stale(Connection& db, Id commit_id) {
  db.execute("DELETE FROM stale_commits WHERE commit_id = ?", {commit_id});
}

void mark_job_stale(Connection& db, std::string_view job_forge_id) {
  db.execute("INSERT INTO stale_commits SELECT commit_id FROM jobs WHERE forge_id = ? ON CONFLICT DO NOTHING",
             {job_forge_id});
}

std::optional<Id> last_stale_commit(Connection& db) {
  return db.scalar<Id>("SELECT MAX(commit_id) FROM stale_commits");
}

std::vector<Id> stale_commits(Connection& db, Id after, Id last, int most) {
  return db.column<Id>(
      "SELECT commit_id FROM stale_commits WHERE commit_id > ? AND commit_id <= ? ORDER BY commit_id LIMIT ?",
      {after, last, most});
}

std::int64_t stored_rules_version(Connection& db) {
  return db.scalar<std::int64_t>("SELECT MAX(version) FROM rules").value_or(0);
}

void adopt_rules_version(Connection& db, std::int64_t version) {
  const Patience patience(db);
  db.execute("INSERT INTO stale_commits SELECT id FROM commits WHERE true ON CONFLICT DO NOTHING");
  db.execute("INSERT INTO rules VALUES (?) ON CONFLICT DO NOTHING", {version});
}

}  // namespace rundown::storage
