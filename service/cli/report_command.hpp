#pragma once

#include "service/cli/command.hpp"
#include "service/reports/reports.hpp"

namespace rundown::cli {

/// The command that asks `report`, with its parameters as flags.
[[nodiscard]] Command report_command(const reports::Report& report);

}  // namespace rundown::cli
