#pragma once

#include "service/cli/command.hpp"

namespace rundown::cli {

[[nodiscard]] Command replay_command();

}  // namespace rundown::cli
