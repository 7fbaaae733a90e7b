#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "ingest/logs/summary.hpp"

namespace rundown::logs {

/// Finds the places that lines name, leaving out the files of libraries and toolchains.
/// A path within a runner's checkout becomes relative to it.
class LocationFinder {
 public:
  /// Give it the lines in order: ESLint and its like name a file once, above its line numbers.
  [[nodiscard]] std::optional<Location> find(std::string_view text);

 private:
  std::string heading_;
};

}  // namespace rundown::logs
