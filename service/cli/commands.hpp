#pragma once

#include <vector>

#include "service/cli/command.hpp"

namespace rundown::cli {

/// In the order of the help.
[[nodiscard]] std::vector<Command> all_commands();

}  // namespace rundown::cli
