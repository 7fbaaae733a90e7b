#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "ingest/model/outlines.hpp"

namespace rundown::explain {

/// Something to change.
struct Finding {
  std::string_view kind;
  std::string title;
  std::string evidence;
  std::vector<std::string> workflows;  ///< The most affected first.
  std::int64_t count = 0;
  std::string_view unit;
  std::optional<Seconds> time;
  double weight = 1;  ///< What one `unit` costs its owner, beside the other kinds.
  std::string fix;
  std::string yaml;
  std::string_view report;  ///< With `filter`, lists what lies behind it.
  std::map<std::string, std::string> filter;

  [[nodiscard]] double rank() const { return weight * static_cast<double>(count); }
};

/// One repository over the period asked about.
struct Observations {
  Forge forge = Forge::unknown;
  std::string default_branch;
  std::function<std::string(Id)> workflow_name;
  std::vector<RunOutline> runs;         ///< Oldest first.
  std::vector<JobRecord> stopped_jobs;  ///< Those that timed out or found no runner, newest first.
  std::vector<JobLimit> close_to_limit;
};

/// In no order; see Finding::rank.
[[nodiscard]] std::vector<Finding> find_improvements(const Observations& seen);

}  // namespace rundown::explain
