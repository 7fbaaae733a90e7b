#pragma once

#include "service/cli/command.hpp"

namespace rundown::cli {

[[nodiscard]] Command sync_command();

}  // namespace rundown::cli
