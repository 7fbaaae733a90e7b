#pragma once

#include "service/cli/command.hpp"

namespace rundown::cli {

[[nodiscard]] Command summarize_command();

}  // namespace rundown::cli
