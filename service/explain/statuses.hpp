#pragma once

#include <vector>

#include "service/explain/commit_facts.hpp"

namespace rundown::explain {

/// A forge's job has taken over the id under which its status was shown.
struct Renumbering {
  Id from = 0;
  Id to = 0;
};

/// Makes each status one job: the forge's job that it tells of, else a job of its own, whose id is 0 if it is new.
/// A job keeps the oldest id that any of its sightings had. A status that has ended ends a job that is still open.
[[nodiscard]] std::vector<Renumbering> join_statuses(CommitFacts& facts, Surroundings& surroundings);

}  // namespace rundown::explain
