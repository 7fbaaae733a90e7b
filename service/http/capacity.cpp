#include "service/http/capacity.hpp"

namespace rundown::http {

Capacity::Share::~Share() {
  if (held_ == 0) return;
  const std::scoped_lock lock(capacity_->mutex_);
  capacity_->used_ -= held_;
  capacity_->freed_.notify_all();
}

bool Capacity::Share::grow_to(std::size_t amount) {
  if (amount <= held_) return true;
  auto& shared = *capacity_;
  const auto fits = [&] { return amount - held_ <= shared.total_ - shared.used_; };

  std::unique_lock lock(shared.mutex_);
  if (!fits() && shared.waiting_ < most_waiting) {
    ++shared.waiting_;
    shared.freed_.wait_for(lock, shared.longest_wait_, fits);
    --shared.waiting_;
  }
  if (!fits()) return false;
  shared.used_ += amount - held_;
  held_ = amount;
  return true;
}

std::size_t Capacity::used() const {
  const std::scoped_lock lock(mutex_);
  return used_;
}

}  // namespace rundown::http
