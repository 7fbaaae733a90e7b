#pragma once

#include <string>
#include <vector>

#include "service/reports/reports.hpp"

namespace rundown::reports {

/// Why a commit has its verdict, in sentences: failures, then what is missing, then what is still open.
/// `commit` is the body of /commits/:sha, so it quotes only what that may.
[[nodiscard]] std::vector<std::string> reasons_for(const Json& commit);

}  // namespace rundown::reports
