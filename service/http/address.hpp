#pragma once

#include <string>
#include <string_view>

#include "ingest/model/problem.hpp"

namespace rundown::http {

struct Address {
  std::string host;  ///< Without brackets.
  int port = 0;

  /// Where this machine reaches it: an address that stands for every interface becomes loopback. No final slash.
  [[nodiscard]] std::string url() const;
};

/// Reads "127.0.0.1:8080", "[::1]:8080", or ":8080" for every interface.
[[nodiscard]] Result<Address> parse_address(std::string_view text);

/// The host of "HOST" or "HOST:PORT", without brackets.
[[nodiscard]] std::string_view host_of(std::string_view authority);

/// Reads "ci", "/ci" or "/ci/" as "/ci", and "/" as empty text.
[[nodiscard]] Result<std::string> parse_base_path(std::string_view text);

}  // namespace rundown::http
