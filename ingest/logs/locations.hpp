#pragma once

#include <optional>
#include <string_view>

#include "ingest/logs/summary.hpp"

namespace rundown::logs {

/// The first file and line that `text` names, unless the file belongs to a library or the toolchain.
/// A path within a runner's checkout becomes relative to it.
[[nodiscard]] std::optional<Location> location_in(std::string_view text);

}  // namespace rundown::logs
