#include "service/http/dashboard.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "ingest/model/text.hpp"

namespace rundown::http {
namespace {

constexpr auto dashboard_policy =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'";

bool takes_gzip(const Request& request) {
  return std::ranges::any_of(split(request.header("Accept-Encoding"), ','), [](std::string_view offer) {
    const auto semicolon = std::min(offer.find(';'), offer.size());
    const auto weight = offer.substr(semicolon);
    return trimmed(offer.substr(0, semicolon)) == "gzip" &&
           (weight.empty() || weight.find_first_of("123456789") != std::string_view::npos);
  });
}

}  // namespace

Reply reply_asset(const Request& request, const web::Asset& asset) {
  const auto tag = fmt::format("\"{:x}\"", std::hash<std::string_view>{}(asset.gzipped));
  // The tag is weak, because it stands for every encoding.
  Reply reply{.headers = {{"ETag", "W/" + tag},
                          {"Cache-Control", "no-cache"},
                          {"Vary", "Accept-Encoding"},
                          {"Content-Security-Policy", dashboard_policy}}};
  if (request.header("If-None-Match").contains(tag)) {
    reply.status = 304;
    return reply;
  }
  const bool gzip = takes_gzip(request);
  reply.media_type = asset.media_type;
  reply.body = gzip ? asset.gzipped : asset.bytes;
  if (gzip) reply.headers.emplace_back("Content-Encoding", "gzip");
  return reply;
}

}  // namespace rundown::http
