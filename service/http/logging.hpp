#pragma once

#include <string_view>

#include "ingest/model/problem.hpp"

namespace rundown::http {

/// Sends spdlog's messages to standard error, as "text" or "json". Whatever a message quotes, it stays one line.
[[nodiscard]] Result<void> start_logging(std::string_view format, std::string_view level);

}  // namespace rundown::http
