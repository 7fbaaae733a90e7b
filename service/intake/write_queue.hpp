#pragma once

#include <condition_variable>
#include <exception>
#include <functional>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

#include "service/intake/intake.hpp"

namespace rundown::intake {

/// The writer's thread. It commits all that has queued up in one transaction, with a savepoint for each piece of work,
/// so that many deliveries share one flush to disk and one that fails takes no other with it.
class WriteQueue {
 public:
  WriteQueue(storage::Database& database, Clock clock);

  /// See Intake::write.
  void write(const std::function<void(Writing&)>& work);

  [[nodiscard]] std::size_t size() const;

 private:
  /// Lives on its caller's stack.
  struct Ticket {
    const std::function<void(Writing&)>& work;
    std::exception_ptr error;
    std::mutex mutex;
    std::condition_variable finished;
    bool done = false;
  };

  void serve(const std::stop_token& stop);
  void commit(const std::vector<Ticket*>& group);

  storage::Database& database_;
  Clock clock_;
  std::unique_ptr<storage::Connection> connection_;
  mutable std::mutex mutex_;
  std::condition_variable_any arrived_;
  std::vector<Ticket*> waiting_;
  std::jthread thread_;  ///< Last, so that it ends before the rest goes.
};

}  // namespace rundown::intake
