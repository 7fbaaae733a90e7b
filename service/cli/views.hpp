#pragma once

#include <string>

#include "service/cli/command.hpp"
#include "service/reports/reports.hpp"

namespace rundown::cli {

/// A report's answer for a person on a terminal: the verdict, then the evidence, then the command to try. In a pipe a
/// list is tab-separated, while an answer about one thing stays prose.
[[nodiscard]] std::string view_of(const reports::Report& report, const reports::Json& body, const Console& console,
                                  Time now);

/// The headline, what else is known, and the excerpt with its line numbers.
[[nodiscard]] std::string view_of_log_summary(const reports::Json& summary, const Console& console);

}  // namespace rundown::cli
