#pragma once

#include <string>

#include "service/reports/reports.hpp"

namespace rundown::reports {

/// The body of /digest as Markdown. It has lists and no tables, because chats show only those.
[[nodiscard]] std::string digest_page(const Json& digest);

}  // namespace rundown::reports
