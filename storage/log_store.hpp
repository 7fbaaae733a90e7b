#pragma once

#include <optional>
#include <vector>

#include "ingest/model/records.hpp"
#include "storage/connection.hpp"

namespace rundown::storage {

/// Whole lines, each ending in a line feed.
struct LogChunk {
  std::int64_t first_line = 1;
  std::string text;
};

[[nodiscard]] std::optional<LogRecord> find_log(Connection& db, Id id);

/// The rest of the summary, as it was saved.
[[nodiscard]] std::string details_of_log(Connection& db, Id id);

/// In any state. A `repository_id` of 0, here or in a log, matches every repository.
[[nodiscard]] std::vector<LogRecord> logs_of_job(Connection& db, Id repository_id, std::string_view job_forge_id);

/// The finished logs of the commit's jobs.
[[nodiscard]] std::vector<LogRecord> logs_of_commit(Connection& db, Id commit_id);

/// The newest stored log of a passing job with the workflow and name of `job`.
[[nodiscard]] std::optional<Id> passing_log_like(Connection& db, const JobRecord& job);

/// Inserts if `log.id` is 0, and sets it.
void save_log(Connection& db, LogRecord& log, std::string_view details);

/// With its chunks.
void delete_log(Connection& db, Id id);

/// Apart from `add_chunk`, so that the writer's thread does not wait for it.
[[nodiscard]] std::string compress_chunk(std::string_view text);
void add_chunk(Connection& db, Id log_id, std::int64_t first_line, std::string_view compressed);

/// The chunk that holds `line`, or the last one if the log is shorter; nullopt for an empty log.
[[nodiscard]] std::optional<LogChunk> chunk_at(Connection& db, Id log_id, std::int64_t line);

/// The chunk after the one that begins at `first_line`. 0 gives the first.
[[nodiscard]] std::optional<LogChunk> chunk_after(Connection& db, Id log_id, std::int64_t first_line);

}  // namespace rundown::storage
