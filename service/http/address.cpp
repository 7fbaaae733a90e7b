#include "service/http/address.hpp"

#include <algorithm>
#include <cctype>

#include <fmt/format.h>

#include "ingest/model/text.hpp"

namespace rundown::http {

std::string Address::url() const {
  if (host == "0.0.0.0") return Address{"127.0.0.1", port}.url();
  if (host == "::") return Address{"::1", port}.url();
  return host.contains(':') ? fmt::format("http://[{}]:{}", host, port) : fmt::format("http://{}:{}", host, port);
}

std::string_view host_of(std::string_view authority) {
  if (authority.starts_with('[')) return authority.substr(1, authority.find(']') - 1);
  return authority.substr(0, authority.rfind(':'));
}

Result<Address> parse_address(std::string_view text) {
  const auto colon = text.rfind(':');
  const auto port = colon == std::string_view::npos ? std::nullopt : parse_integer(text.substr(colon + 1));
  const auto host = host_of(text);
  if (!port || *port < 0 || *port > 65535 || host.contains('/')) {
    return invalid(fmt::format("expected HOST:PORT, as in 127.0.0.1:8080, not '{}'", text), "--listen");
  }
  return Address{host.empty() ? "0.0.0.0" : std::string{host}, static_cast<int>(*port)};
}

Result<std::string> parse_base_path(std::string_view text) {
  const auto is_plain = [](unsigned char c) { return std::isalnum(c) != 0 || c == '-' || c == '_' || c == '.'; };
  std::string path;
  for (const auto segment : split(text, '/')) {
    if (segment.starts_with('.') || !std::ranges::all_of(segment, is_plain)) {
      return invalid("expected a path of letters, digits, '-', '_' and '.', as in /rundown", "--base-path");
    }
    if (!segment.empty()) path.append("/").append(segment);
  }
  return path;
}

}  // namespace rundown::http
