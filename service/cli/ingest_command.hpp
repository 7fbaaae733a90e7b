#pragma once

#include "service/cli/command.hpp"

namespace rundown::cli {

[[nodiscard]] Command ingest_command();

}  // namespace rundown::cli
