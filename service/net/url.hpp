#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace rundown::net {

/// An http or https address, without its user, password and fragment.
struct Url {
  std::string scheme;
  std::string host;   ///< In lower case, with a port unless that is the scheme's own.
  std::string path;   ///< From its first slash, still percent-encoded.
  std::string query;  ///< Without the question mark.

  [[nodiscard]] std::string origin() const { return scheme + "://" + host; }
  [[nodiscard]] std::string text() const { return origin() + path + (query.empty() ? "" : "?" + query); }
};

/// Reads `text` as the client would, relative to `base` if that is given. Any other scheme is nullopt.
[[nodiscard]] std::optional<Url> parse_url(std::string_view text, std::string_view base = {});

/// `text` as one segment of a path, or one value of a query.
[[nodiscard]] std::string percent_encoded(std::string_view text);

}  // namespace rundown::net
