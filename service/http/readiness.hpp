#pragma once

#include <chrono>
#include <mutex>

#include "service/intake/intake.hpp"

namespace rundown::http {

/// Whether a delivery could be stored now, found out by storing something. Any thread may ask.
class Readiness {
 public:
  explicit Readiness(intake::Intake& intake) : intake_(intake) {}

  /// Callers within a tenth of a second share one write, since anyone may call.
  [[nodiscard]] bool check();

 private:
  intake::Intake& intake_;
  std::mutex mutex_;
  std::chrono::steady_clock::time_point good_until_;
  bool ready_ = true;
};

}  // namespace rundown::http
