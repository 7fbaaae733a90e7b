#pragma once

#include <cstdint>
#include <expected>
#include <string>
#include <string_view>

#include "service/http/wire/message.hpp"
#include "service/reports/reports.hpp"

namespace rundown::http {

/// What a route asks of its caller. A webhook needs nothing here: its signature vouches for it.
enum class Need : std::uint8_t { nothing, read, read_logs, write };

/// Who may do what. Empty text is a token that is not set.
struct Access {
  std::string token;
  std::string read_token;
  bool public_read = false;

  /// Nothing is set, so only this machine's own user is expected.
  [[nodiscard]] bool is_open() const { return token.empty() && read_token.empty() && !public_read; }

  /// Whom the request is answered as, or the refusal. Looks only at its headers.
  [[nodiscard]] std::expected<reports::Audience, Reply> admit(const Request& request, Need need) const;
};

/// Whether a host, without port or brackets, can only be this machine.
[[nodiscard]] bool is_loopback(std::string_view host);

}  // namespace rundown::http
