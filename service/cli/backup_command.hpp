#pragma once

#include "service/cli/command.hpp"

namespace rundown::cli {

[[nodiscard]] Command backup_command();

}  // namespace rundown::cli
