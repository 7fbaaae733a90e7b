#include "web/assets.hpp"

#include <string>

#include "embedded/dashboard.hpp"

namespace rundown::web {
namespace {

std::optional<std::string_view> embedded_file(std::string_view wanted) {
  for (const auto& [name, bytes] : embedded::dashboard()) {
    if (name == wanted) return bytes;
  }
  return std::nullopt;
}

std::string_view media_type_of(std::string_view name) {
  if (name.ends_with(".js")) return "text/javascript; charset=utf-8";
  if (name.ends_with(".css")) return "text/css; charset=utf-8";
  if (name.ends_with(".svg")) return "image/svg+xml";
  return "text/html; charset=utf-8";
}

}  // namespace

std::optional<Asset> find_asset(std::string_view name) {
  const auto bytes = embedded_file(name);
  const auto gzipped = embedded_file(std::string(name) + ".gz");
  if (!bytes || !gzipped) return std::nullopt;
  return Asset{.media_type = media_type_of(name), .bytes = *bytes, .gzipped = *gzipped};
}

}  // namespace rundown::web
