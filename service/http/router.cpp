#include "service/http/router.hpp"

#include <algorithm>
#include <optional>

#include <fmt/format.h>

#include "ingest/model/text.hpp"
#include "service/http/replies.hpp"
#include "service/reports/printable.hpp"

namespace rundown::http {
namespace {

/// What stands in `path` for the pattern's `:name`, if they match.
std::optional<std::string_view> match_pattern(std::string_view pattern, std::string_view path) {
  const auto colon = pattern.find(':');
  if (colon == std::string_view::npos) return pattern == path ? std::optional{std::string_view{}} : std::nullopt;
  if (!path.starts_with(pattern.substr(0, colon))) return std::nullopt;

  const auto after_segment = [&](std::string_view text) {
    return text.substr(std::min(text.find('/', colon), text.size()));
  };
  const auto rest = after_segment(path);
  const auto argument = path.substr(colon, path.size() - colon - rest.size());
  if (argument.empty() || rest != after_segment(pattern)) return std::nullopt;
  return argument;
}

/// No stored text holds a NUL or invalid UTF-8, and PostgreSQL refuses even to look for it.
bool is_text(std::string_view bytes) { return !bytes.contains('\0') && reports::is_utf8(bytes); }

}  // namespace

std::expected<Match, Reply> find_route(std::span<const Route> routes, std::string_view method, std::string_view path) {
  for (const auto& route : routes) {
    const auto argument = match_pattern(route.pattern, path);
    if (!argument) continue;
    if (!is_text(*argument)) return std::unexpected(reply_error(400, "the path is not UTF-8 text"));
    if (route.method == (method == "HEAD" ? "GET" : method)) return Match{&route, *argument};
    // That a file might have this name does not make it a route.
    if (route.pattern.starts_with("/:")) break;
    return std::unexpected(reply_error(405, fmt::format("{} takes only {}", route.pattern, route.method))
                               .with("Allow", route.method == "GET" ? "GET, HEAD" : "POST"));
  }
  return std::unexpected(reply_no_route());
}

Result<reports::Parameters> parameters_of(const Request& request) {
  reports::Parameters parameters;
  for (const auto& [name, value] : request.query) {
    if (!is_text(name) || !is_text(value)) return invalid("expected UTF-8 text", name);
    if (!parameters.emplace(name, value).second) {
      return invalid("given twice; where a parameter takes several values, put commas between them", name);
    }
  }
  return parameters;
}

Result<reports::Parameters> parameters_of(const Request& request, std::initializer_list<std::string_view> known) {
  for (const auto& [name, value] : request.query) {
    if (std::ranges::contains(known, name)) continue;
    return invalid(known.size() == 0 ? "this route takes no parameters" : "unknown parameter; " + suggest(name, known),
                   name);
  }
  return parameters_of(request);
}

}  // namespace rundown::http
