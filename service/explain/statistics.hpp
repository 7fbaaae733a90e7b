#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "ingest/model/outlines.hpp"

namespace rundown::explain {

/// Durations, for their percentiles. Short ones are only counted, so that a year of jobs takes little memory.
class Spread {
 public:
  void add(std::optional<Seconds> duration);

  /// By nearest rank; nullopt if nothing was added.
  [[nodiscard]] std::optional<Seconds> percentile(int percent);

 private:
  std::vector<std::uint32_t> short_counts_;  ///< By the second.
  std::vector<Seconds> long_ones_;
  std::size_t size_ = 0;
};

/// Of a set of runs or jobs.
struct Statistics {
  OutcomeCounts outcomes;
  Spread run_time;  ///< Of those that ran to their own end.
  Spread queue_time;

  void add(Outcome outcome, std::optional<Seconds> ran, std::optional<Seconds> queued);

  /// Of successes and failures: cancelled is not failed.
  [[nodiscard]] std::optional<double> success_rate() const;
};

}  // namespace rundown::explain
