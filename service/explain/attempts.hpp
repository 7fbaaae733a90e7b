#pragma once

#include <vector>

#include "service/explain/commit_facts.hpp"

namespace rundown::explain {

/// One attempt of a run, and the jobs that it executed. All point into a CommitFacts.
struct Attempt {
  RunRecord* run = nullptr;  ///< Null where only jobs are known; then there is at least one.
  std::vector<JobRecord*> jobs;
  std::vector<const JobRecord*> carried;  ///< Of earlier attempts, and not run again in this one.
  std::optional<Time> cancelling_began;
};

/// Numbers the attempts, finds the copies, and gives every run and job its standing, run, workflow, event and branch.
/// A copy is in no Attempt.
[[nodiscard]] std::vector<Attempt> arrange_attempts(CommitFacts& facts, Surroundings& surroundings);

}  // namespace rundown::explain
