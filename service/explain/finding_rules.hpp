#pragma once

#include <map>

#include "service/explain/findings.hpp"

namespace rundown::explain {

using Findings = std::vector<Finding>;

// About concurrency groups.
void find_lost_results(const Observations& seen, Findings& findings);
void find_wide_groups(const Observations& seen, Findings& findings);
void find_outdated_runs(const Observations& seen, Findings& findings);

/// The names of the workflows, the one with the highest count first.
[[nodiscard]] std::vector<std::string> ranked_workflows(const Observations& seen,
                                                        const std::map<Id, std::int64_t>& counts);

/// "CI", "CI and Docs", "CI, Docs, Lint and 4 more"
[[nodiscard]] std::string first_few(const std::vector<std::string>& names);

}  // namespace rundown::explain
