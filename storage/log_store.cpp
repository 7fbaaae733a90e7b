#include "storage/log_store.hpp"

#include <fmt/format.h>
#include <zstd.h>

#include "storage/statements.hpp"

namespace rundown::storage {
namespace {

constexpr std::string_view log_columns =
    "job_forge_id, repository_id, state, stored_at, began_at, digest, lines, headline, headline_line, category, "
    "fingerprint";

std::vector<LogRecord> select_logs(Connection& db, std::string_view where, Connection::Values values) {
  std::vector<LogRecord> found;
  db.query(fmt::format("SELECT id, {} FROM logs WHERE {}", log_columns, where), values, [&](const Row& row) {
    auto& it = found.emplace_back();
    row.read(it.id, it.job_forge_id, it.repository_id, it.state, it.stored_at, it.began_at, it.digest, it.lines,
             it.headline, it.headline_line, it.category, it.fingerprint);
  });
  return found;
}

std::size_t zstd_size(std::size_t result) {
  if (ZSTD_isError(result) != 0) throw std::runtime_error(fmt::format("stored log: {}", ZSTD_getErrorName(result)));
  return result;
}

std::optional<LogChunk> select_chunk(Connection& db, std::string_view rest, Connection::Values values) {
  std::optional<LogChunk> chunk;
  db.query(fmt::format("SELECT first_line, compressed FROM log_chunks WHERE log_id = ? AND {} LIMIT 1", rest), values,
           [&](const Row& row) {
             const auto frame = row.blob(1);
             std::string text(zstd_size(ZSTD_getFrameContentSize(frame.data(), frame.size())), '\0');
             zstd_size(ZSTD_decompress(text.data(), text.size(), frame.data(), frame.size()));
             chunk = LogChunk{row.integer(0), std::move(text)};
           });
  return chunk;
}

}  // namespace

std::optional<LogRecord> find_log(Connection& db, Id id) { return first_of(select_logs(db, "id = ?", {id})); }

std::string details_of_log(Connection& db, Id id) {
  return db.scalar<std::string>("SELECT details FROM logs WHERE id = ?", {id}).value_or("");
}

std::vector<LogRecord> logs_of_job(Connection& db, Id repository_id, std::string_view job_forge_id) {
  auto logs = select_logs(db, "job_forge_id = ? ORDER BY id", {job_forge_id});
  std::erase_if(logs, [&](const LogRecord& log) {
    return repository_id != 0 && log.repository_id != 0 && log.repository_id != repository_id;
  });
  return logs;
}

std::vector<LogRecord> logs_of_commit(Connection& db, Id commit_id) {
  return select_logs(db,
                     "state <> 0 AND id IN (SELECT logs.id FROM jobs JOIN logs ON job_forge_id = forge_id "
                     "WHERE commit_id = ? AND logs.repository_id IN (0, jobs.repository_id)) ORDER BY id",
                     {commit_id});
}

std::optional<Id> passing_log_like(Connection& db, const JobRecord& job) {
  static_assert(std::to_underlying(Outcome::success) == 2, "a partial index needs the number spelled out");
  return db.scalar<Id>(
      "SELECT log_id FROM jobs WHERE log_id > 0 AND outcome = 2 AND workflow_id = ? AND name = ? "
      "AND (SELECT state FROM logs WHERE logs.id = log_id) = ? ORDER BY dated_at DESC, id DESC LIMIT 1",
      {job.derived.workflow_id, job.seen.name, LogState::stored});
}

void save_log(Connection& db, LogRecord& log, std::string_view details) {
  static const auto insert = insert_statement("logs", fmt::format("{}, details", log_columns));
  static const auto update = update_statement("logs", fmt::format("{}, details", log_columns));
  const bool is_new = log.id == 0;
  if (is_new) log.id = db.next_id("logs");
  db.execute(is_new ? insert : update,
             {log.job_forge_id, log.repository_id, log.state, log.stored_at, log.began_at, log.digest, log.lines,
              log.headline, log.headline_line, log.category, log.fingerprint, details, log.id});
}

void delete_log(Connection& db, Id id) {
  db.execute("DELETE FROM log_chunks WHERE log_id = ?", {id});
  db.execute("DELETE FROM logs WHERE id = ?", {id});
}

std::string compress_chunk(std::string_view text) {
  std::string frame(ZSTD_compressBound(text.size()), '\0');
  frame.resize(zstd_size(ZSTD_compress(frame.data(), frame.size(), text.data(), text.size(), ZSTD_CLEVEL_DEFAULT)));
  return frame;
}

void add_chunk(Connection& db, Id log_id, std::int64_t first_line, std::string_view compressed) {
  db.execute("INSERT INTO log_chunks VALUES (?, ?, ?)", {log_id, first_line, Blob{compressed}});
}

std::optional<LogChunk> chunk_at(Connection& db, Id log_id, std::int64_t line) {
  return select_chunk(db, "first_line <= ? ORDER BY first_line DESC", {log_id, line});
}

std::optional<LogChunk> chunk_after(Connection& db, Id log_id, std::int64_t first_line) {
  return select_chunk(db, "first_line > ? ORDER BY first_line", {log_id, first_line});
}

}  // namespace rundown::storage
