#pragma once

#include <vector>

#include "ingest/model/outlines.hpp"

namespace rundown::explain {

/// Many cancellations or failures of one repository that share a moment and a cause.
struct Incident {
  Mishap first;
  Time ended_at;
  std::int64_t jobs = 0;
  std::int64_t runs = 0;
  std::int64_t workflows = 0;
  std::int64_t commits = 0;
};

/// Newest first. Routine superseding must have been left out.
[[nodiscard]] std::vector<Incident> find_incidents(std::vector<Mishap> mishaps);

}  // namespace rundown::explain
