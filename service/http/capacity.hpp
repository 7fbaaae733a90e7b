#pragma once

#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <mutex>
#include <utility>

namespace rundown::http {

/// An amount that requests share: bytes of memory, or turns at heavy work. Any thread may use it.
class Capacity {
 public:
  /// A part of it, given back on destruction.
  class Share {
   public:
    explicit Share(Capacity& capacity) : capacity_(&capacity) {}
    Share(Share&& other) noexcept : capacity_(other.capacity_), held_(std::exchange(other.held_, 0)) {}
    Share& operator=(Share&&) = delete;
    ~Share();

    /// Waits until it holds `amount`. False if that takes too long, or too many wait already.
    [[nodiscard]] bool grow_to(std::size_t amount);

   private:
    Capacity* capacity_;
    std::size_t held_ = 0;
  };

  Capacity(std::size_t total, std::chrono::seconds longest_wait) : total_(total), longest_wait_(longest_wait) {}

  [[nodiscard]] std::size_t used() const;

 private:
  /// Each waiter holds a connection, and webhooks must always find one.
  static constexpr std::size_t most_waiting = 200;

  std::size_t total_;
  std::chrono::seconds longest_wait_;
  mutable std::mutex mutex_;
  std::condition_variable freed_;
  std::size_t used_ = 0;
  std::size_t waiting_ = 0;
};

}  // namespace rundown::http
