#include "service/intake/log_intake.hpp"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "ingest/logs/clean.hpp"
#include "ingest/logs/summary.hpp"
#include "service/intake/digest.hpp"
#include "service/intake/summary_json.hpp"
#include "storage/job_store.hpp"
#include "storage/log_store.hpp"
#include "storage/stale_store.hpp"

namespace rundown::intake {
namespace {

Id owner_id(Writing& writing, const LogOwner& owner) {
  return owner.repository.name.empty() ? 0 : writing.repository_id(owner.repository);
}

/// Stores cleaned lines as they come. No report sees the log until its state changes from `writing`.
class LogUpload {
 public:
  LogUpload(Intake& intake, const LogOwner& owner)
      : intake_(intake), owner_(owner), log_{.job_forge_id = owner.job_forge_id, .stored_at = intake.now()} {}

  void add(std::string_view line) {
    // Small enough that a page of lines unpacks little else.
    constexpr std::size_t chunk_bytes = std::size_t{256} * 1024;
    constexpr std::size_t chunks_per_write = 16;
    if (log_.lines++ == 0) log_.began_at = parse_time(line.substr(0, line.find(' ')));
    text_.append(line).push_back('\n');
    if (text_.size() >= chunk_bytes) close_chunk();
    if (chunks_.size() == chunks_per_write) flush();
  }

  LogRecord finish() {
    if (!text_.empty()) close_chunk();
    flush();
    log_.digest = digest_.finish();
    return log_;
  }

  void abandon() {
    if (log_.id != 0) intake_.write([&](Writing& writing) { storage::delete_log(writing.connection(), log_.id); });
  }

 private:
  void close_chunk() {
    digest_.add(text_);
    chunks_.emplace_back(std::exchange(first_line_, log_.lines + 1), storage::compress_chunk(text_));
    text_.clear();
  }

  void flush() {
    intake_.write([&](Writing& writing) {
      if (log_.id == 0) {
        log_.repository_id = owner_id(writing, owner_);
        storage::save_log(writing.connection(), log_, {});
      }
      for (const auto& [first_line, bytes] : chunks_)
        storage::add_chunk(writing.connection(), log_.id, first_line, bytes);
    });
    chunks_.clear();
  }

  Intake& intake_;
  const LogOwner& owner_;
  LogRecord log_;
  Digest digest_;
  std::string text_;
  std::int64_t first_line_ = 1;
  std::vector<std::pair<std::int64_t, std::string>> chunks_;
};

ByteSource stored_log(storage::Connection& db, Id log_id) {
  return [&db, log_id, chunk = storage::LogChunk{.first_line = 0}]() mutable -> Result<std::string_view> {
    auto next = storage::chunk_after(db, log_id, chunk.first_line);
    if (!next) return std::string_view{};
    chunk = std::move(*next);
    return chunk.text;
  };
}

std::optional<Id> baseline_for(storage::Connection& db, const LogRecord& log) {
  for (const auto& job : storage::jobs_with_forge_id(db, log.job_forge_id)) {
    const bool owns = log.repository_id == 0 || log.repository_id == job.repository_id;
    if (owns && job.derived.outcome != Outcome::success) return storage::passing_log_like(db, job);
  }
  return std::nullopt;
}

logs::Summary summarize_stored(storage::Connection& db, const LogRecord& log, const logs::Rules& rules) {
  constexpr auto no_limit = std::numeric_limits<std::size_t>::max();
  auto summary = logs::summarize(stored_log(db, log.id), rules, {.max_bytes = no_limit}).value();
  const auto passing = baseline_for(db, log);
  if (!passing) return summary;
  const auto baseline = logs::Baseline::read(stored_log(db, *passing), no_limit).value();
  auto sharper = logs::summarize(stored_log(db, log.id), rules, {.baseline = &baseline, .max_bytes = no_limit}).value();
  // Failures are grouped by it, so it must not depend on which other logs happened to be there.
  sharper.fingerprint = summary.fingerprint;
  return sharper;
}

Tally publish(storage::Connection& db, LogRecord log, const std::string& details) {
  Tally tally{.added = 1};
  const auto upload_id = log.id;
  for (const auto& other : storage::logs_of_job(db, log.repository_id, log.job_forge_id)) {
    const bool left_by_a_crash =
        other.state == LogState::writing && other.stored_at < log.stored_at - std::chrono::days{1};
    if (other.state == LogState::gone || left_by_a_crash) storage::delete_log(db, other.id);
    if (other.state == LogState::stored && other.digest == log.digest) {
      // Only its summary can be new, under other rules.
      storage::delete_log(db, upload_id);
      log.id = other.id;
      log.stored_at = other.stored_at;
      tally = {.updated = storage::details_of_log(db, other.id) == details ? 0 : 1};
    }
  }
  storage::save_log(db, log, details);
  storage::mark_job_stale(db, log.job_forge_id);
  return tally;
}

}  // namespace

Result<Tally> record_log(Intake& intake, const LogOwner& owner, const ByteSource& log, const logs::Rules& rules,
                         std::size_t most_bytes) {
  LogUpload upload(intake, owner);
  if (const auto read = logs::clean_log(log, [&](std::string_view line) { upload.add(line); }, most_bytes); !read) {
    upload.abandon();
    return std::unexpected(read.error());
  }
  auto record = upload.finish();

  // The search for a passing log goes by the job's workflow, which is derived.
  intake.settle();
  logs::Summary summary;
  intake.database().read([&](storage::Connection& db) { summary = summarize_stored(db, record, rules); });
  record.state = LogState::stored;
  record.headline = summary.headline;
  record.headline_line = static_cast<std::int64_t>(summary.headline_line);
  record.category = logs::name_of(summary.category);
  record.fingerprint = summary.fingerprint;
  const auto details = summary_json(summary).dump();

  Tally tally;
  intake.write([&](Writing& writing) { tally = publish(writing.connection(), record, details); });
  return tally;
}

void record_log_gone(Intake& intake, const LogOwner& owner) {
  intake.write([&](Writing& writing) {
    auto& db = writing.connection();
    LogRecord gone{.job_forge_id = owner.job_forge_id,
                   .repository_id = owner_id(writing, owner),
                   .state = LogState::gone,
                   .stored_at = intake.now()};
    const auto known = storage::logs_of_job(db, gone.repository_id, gone.job_forge_id);
    if (std::ranges::contains(known, LogState::gone, &LogRecord::state)) return;
    storage::save_log(db, gone, {});
    storage::mark_job_stale(db, gone.job_forge_id);
  });
}

}  // namespace rundown::intake
