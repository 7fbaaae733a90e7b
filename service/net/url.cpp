#include "service/net/url.hpp"

#include <memory>

#include <curl/curl.h>

#include "ingest/model/text.hpp"

namespace rundown::net {
namespace {

using CurlText = std::unique_ptr<char, decltype(&curl_free)>;

std::string part_of(CURLU* url, CURLUPart part, unsigned flags = 0) {
  char* text = nullptr;
  curl_url_get(url, part, &text, flags);
  const CurlText owned{text, curl_free};
  return owned ? owned.get() : "";
}

}  // namespace

std::optional<Url> parse_url(std::string_view text, std::string_view base) {
  const std::unique_ptr<CURLU, decltype(&curl_url_cleanup)> parsed{curl_url(), curl_url_cleanup};
  const auto take = [&](std::string_view address) {
    return curl_url_set(parsed.get(), CURLUPART_URL, std::string{address}.c_str(), 0) == CURLUE_OK;
  };
  if (text.empty() || (!base.empty() && !take(base)) || !take(text)) return std::nullopt;

  Url url{.scheme = part_of(parsed.get(), CURLUPART_SCHEME),
          .host = lower_case(part_of(parsed.get(), CURLUPART_HOST)),
          .path = part_of(parsed.get(), CURLUPART_PATH),
          .query = part_of(parsed.get(), CURLUPART_QUERY)};
  if (url.scheme != "http" && url.scheme != "https") return std::nullopt;
  if (const auto port = part_of(parsed.get(), CURLUPART_PORT, CURLU_NO_DEFAULT_PORT); !port.empty()) {
    url.host += ":" + port;
  }
  return url;
}

std::string percent_encoded(std::string_view text) {
  const CurlText encoded{curl_easy_escape(nullptr, std::string{text}.c_str(), 0), curl_free};
  if (!encoded) throw std::bad_alloc{};
  return encoded.get();
}

}  // namespace rundown::net
