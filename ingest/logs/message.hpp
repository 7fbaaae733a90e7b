#pragma once

#include <string_view>

namespace rundown::logs {

/// How GitHub's runner marks an error.
inline constexpr std::string_view error_marker = "##[error]";

/// How it opens a step.
inline constexpr std::string_view step_header = "##[group]Run ";

/// What the tool itself printed: `text` without indentation and without what a wrapper puts before every line, which is
/// an error marker, a time of day, BuildKit's "#8 1.25" or Compose's "web_1  |".
[[nodiscard]] std::string_view message_of(std::string_view text);

}  // namespace rundown::logs
