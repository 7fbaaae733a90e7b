#pragma once

#include <span>

#include "service/cli/command.hpp"

namespace rundown::cli {

/// Finds the command, checks its arguments and runs it; or prints help. `words` begins with the program's name.
[[nodiscard]] Exit run_command_line(const std::vector<Command>& commands, std::span<char*> words,
                                    const Console& console);

}  // namespace rundown::cli
