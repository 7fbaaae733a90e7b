#pragma once

#include <optional>
#include <string>
#include <vector>

#include "service/explain/attempts.hpp"

// Causes that the forge did not state, from timing alone.
namespace rundown::explain {

/// How long before and after a cancellation's end the run that superseded it may have been created.
struct SupersedingWindow {
  Seconds before;
  Seconds after;
};
[[nodiscard]] SupersedingWindow superseding_window(Forge forge);

/// "job 17 (smoke)", or "job smoke" for one without an id.
[[nodiscard]] std::string mention(const JobRecord& job);

/// The questions of timing about one attempt, whose times must have been derived.
class Inference {
 public:
  Inference(const Attempt& attempt, Forge forge, Surroundings& surroundings);

  /// The first newer run that appeared in the window around `end`.
  [[nodiscard]] std::optional<Cancellation> superseded(std::optional<Time> end) const;

  [[nodiscard]] std::optional<Cancellation> fail_fast(const JobRecord& job) const;
  [[nodiscard]] std::optional<Cancellation> no_runner(const JobRecord& job) const;

  /// Also notes in the job's `limit` the round duration that it stopped just past, for later jobs to be compared with.
  [[nodiscard]] std::optional<Cancellation> timeout(JobRecord& job) const;

 private:
  const Attempt& attempt_;
  Forge forge_;
  Surroundings& surroundings_;
  std::vector<Neighbour> newer_runs_;
  std::vector<const JobRecord*> failed_jobs_;
};

}  // namespace rundown::explain
