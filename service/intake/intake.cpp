#include "service/intake/intake.hpp"

#include <algorithm>

#include "service/explain/explain.hpp"
#include "service/intake/settler.hpp"
#include "service/intake/write_queue.hpp"
#include "storage/stale_store.hpp"

namespace rundown::intake {
namespace {

using namespace std::chrono_literals;

/// Explains what is stale now, in batches short enough for deliveries to pass between them. It ends under any load,
/// because it goes through the ids once, up to the last that was stale at its start.
void sweep(storage::Database& database, WriteQueue& queue, const std::stop_token& stop = {}) {
  constexpr int batch_size = 64;
  std::optional<Id> last;
  bool outdated = false;
  database.read([&](storage::Connection& db) {
    last = storage::last_stale_commit(db);
    outdated = storage::stored_rules_version(db) < explain::rules_version;
  });
  if (outdated) {
    queue.write([&](Writing& writing) {
      storage::adopt_rules_version(writing.connection(), explain::rules_version);
      last = storage::last_stale_commit(writing.connection());
    });
  }
  for (Id done = 0; last && done < *last && !stop.stop_requested();) {
    queue.write([&](Writing& writing) {
      const auto batch = storage::stale_commits(writing.connection(), done, *last, batch_size);
      settle_commits(writing.connection(), batch);
      done = batch.empty() ? *last : batch.back();
    });
  }
}

}  // namespace

struct Intake::Threads {
  Threads(storage::Database& database, const Clock& clock)
      : queue(database, clock),
        explainer([this, &database](const std::stop_token& stop) { keep_up(database, stop); }) {}

  /// A run's deliveries come in bursts, so a pause before each sweep explains many of them at once.
  void keep_up(storage::Database& database, const std::stop_token& stop) {
    std::unique_lock lock(mutex);
    while (changed.wait(lock, stop, [&] { return written; })) {
      changed.wait_for(lock, stop, 500ms, [] { return false; });
      if (stop.stop_requested()) return;
      written = false;
      lock.unlock();
      try {
        sweep(database, queue, stop);
      } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the marks stay, and the next report says why.
      }
      lock.lock();
    }
  }

  WriteQueue queue;
  std::mutex mutex;
  std::condition_variable_any changed;
  bool written = false;
  std::jthread explainer;
};

Intake::Intake(storage::Database& database, Clock clock)
    : database_(database), clock_(std::move(clock)), threads_(std::make_unique<Threads>(database_, clock_)) {}

Intake::~Intake() = default;

void Intake::write(const std::function<void(Writing&)>& work) {
  threads_->queue.write(work);
  const std::scoped_lock lock(threads_->mutex);
  if (!std::exchange(threads_->written, true)) threads_->changed.notify_one();
}

Tally Intake::record(std::span<const Fact> facts) {
  Tally tally;
  write([&](Writing& writing) {
    for (const auto& fact : facts) tally += writing.record(fact);
  });
  return tally;
}

void Intake::settle() { sweep(database_, threads_->queue); }

std::size_t Intake::queued() const { return threads_->queue.size(); }

}  // namespace rundown::intake
