#pragma once

#include <string>
#include <string_view>

namespace rundown::logs {

/// 16 hex digits that stay the same when only times, numbers, ids, addresses, folders or temporary names differ.
/// Digits that are part of a name, as in E0425 or test_ipv6, do count.
[[nodiscard]] std::string fingerprint_of(std::string_view text);

}  // namespace rundown::logs
