#pragma once

#include <string>
#include <string_view>

namespace rundown::reports {

[[nodiscard]] bool is_utf8(std::string_view text);

/// Users' text for one line of a terminal or table. Tabs and line ends become spaces; other control characters, marks
/// that reverse the writing direction and invalid UTF-8 become U+FFFD.
[[nodiscard]] std::string printable(std::string_view text);

/// `printable`, with all that Markdown or its HTML would act on escaped. An @name notifies nobody.
[[nodiscard]] std::string markdown_text(std::string_view text);

}  // namespace rundown::reports
