#pragma once

#include <optional>
#include <string_view>

namespace rundown::web {

/// A file of the dashboard. The views last as long as the program.
struct Asset {
  std::string_view media_type;  ///< A Content-Type value.
  std::string_view bytes;
  std::string_view gzipped;
};

/// Finds a file by its bare name: "index.html", "app.js", "app.css" or "icon.svg".
/// The page refers to the others and to "api/v1/" by relative URLs, so they must be served from one folder.
/// Names stay the same from build to build, so clients have to revalidate. Any thread may call it.
[[nodiscard]] std::optional<Asset> find_asset(std::string_view name);

}  // namespace rundown::web
