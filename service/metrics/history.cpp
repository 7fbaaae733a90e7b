#include "service/metrics/history.hpp"

namespace rundown::metrics {

storage::Totals History::totals(const storage::MetricsStore& store, Time now) {
  using namespace std::chrono;
  const auto settled_at = now - minutes{5};

  const std::scoped_lock lock(mutex_);
  if (const auto start = steady_clock::now(); start >= old_expires_) {
    old_.clear();
    old_until_ = now - days{2};
    store.add_to(old_, Time::min(), old_until_, settled_at);
    const auto took = steady_clock::now() - start;
    if (took > milliseconds{100}) old_expires_ = start + 200 * took;
  }
  auto all = old_;
  store.add_to(all, old_until_, Time::max(), settled_at);
  return all;
}

}  // namespace rundown::metrics
