#pragma once

#include <array>
#include <string_view>

namespace rundown::logs {

/// What kind of thing went wrong.
enum class Category {
  compile,
  test,
  lint,
  dependency,
  network,
  resources,
  permissions,
  timeout,
  runner,
  cancelled,
  crash,
  configuration,
  unknown,
};

/// In the enum's order.
inline constexpr auto category_names =
    std::to_array<std::string_view>({"compile", "test", "lint", "dependency", "network", "resources", "permissions",
                                     "timeout", "runner", "cancelled", "crash", "configuration", "unknown"});

[[nodiscard]] constexpr std::string_view name_of(Category category) {
  return category_names.at(static_cast<std::size_t>(category));
}

}  // namespace rundown::logs
