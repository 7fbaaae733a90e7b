#pragma once

#include "service/cli/command.hpp"

namespace rundown::cli {

[[nodiscard]] Command serve_command();

/// Asks a running server whether it is ready, for health checks in images that have no curl.
[[nodiscard]] Command health_command();

}  // namespace rundown::cli
