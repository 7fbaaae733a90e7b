#include "ingest/text/link.hpp"

#include <algorithm>
#include <span>

#include <fmt/format.h>

#include "ingest/model/text.hpp"

namespace rundown::text {
namespace {

using Segments = std::span<const std::string_view>;

/// The number that follows `word`, as in ".../job/123".
std::string number_after(Segments path, std::string_view word) {
  const auto found = std::ranges::find(path, word);
  return path.end() - found >= 2 && is_number(found[1]) ? std::string(found[1]) : std::string{};
}

/// The path from the owner on. Gitea may be served under a prefix.
Segments from_owner(Segments path, bool api_host) {
  if (api_host) return path.subspan(1);
  for (std::size_t at = 0; at + 2 < path.size(); ++at) {
    if (path[at] == "api" && path[at + 1].starts_with('v') && path[at + 2] == "repos") return path.subspan(at + 3);
    if (at + 3 < path.size() && path[at + 2] == "actions" && path[at + 3] == "runs") return path.subspan(at);
  }
  return path;
}

}  // namespace

bool is_web_url(std::string_view text) { return text.starts_with("https://") || text.starts_with("http://"); }

bool is_number(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

bool is_hex(std::string_view text) {
  return !text.empty() && text.size() <= 64 &&
         text.find_first_not_of("0123456789abcdefABCDEF") == std::string_view::npos;
}

Link parse_link(std::string_view url) {
  if (!is_web_url(url)) return {};
  const auto pieces = split(url.substr(0, url.find_first_of("?#")), '/');
  if (pieces.size() < 3) return {};
  const auto scheme = pieces[0];
  const auto authority = pieces[2].substr(pieces[2].rfind('@') + 1);
  auto path = Segments(pieces).subspan(3);

  Link link{.origin = fmt::format("{}//{}", scheme, authority), .host = lower_case(authority)};
  if (link.host.ends_with(scheme == "https:" ? ":443" : ":80")) link.host.resize(link.host.rfind(':'));
  const bool api_host = link.host.starts_with("api.") && !path.empty() && path.front() == "repos";
  if (api_host) link.host.erase(0, std::string_view("api.").size());

  path = from_owner(path, api_host);
  if (path.size() < 2 || path[0].empty() || path[1].empty()) return link;
  link.repository = fmt::format("{}/{}", path[0], path[1]);
  if (path.size() < 3 || path[2] != "actions") return link;

  path = path.subspan(3);
  link.run = number_after(path, "runs");
  link.job = number_after(path, "job");
  link.attempt =
      static_cast<int>(std::min<std::int64_t>(parse_integer(number_after(path, "attempts")).value_or(0), 9999));
  return link;
}

}  // namespace rundown::text
