#pragma once

#include <expected>
#include <string>
#include <utility>

namespace rundown {

/// Input that we cannot use. A broken environment, such as a full disk, is an exception instead.
struct Problem {
  enum class Kind { invalid, too_large, not_found };

  std::string message;  ///< What is wrong, and what to write or do instead.
  std::string where;    ///< "runs.json, byte 120", "line 4" or a parameter's name; empty if it is all of the input.
  Kind kind = Kind::invalid;

  [[nodiscard]] std::string text() const { return where.empty() ? message : where + ": " + message; }
  bool operator==(const Problem&) const = default;
};

template <typename T>
using Result = std::expected<T, Problem>;

[[nodiscard]] inline std::unexpected<Problem> invalid(std::string message, std::string where = {}) {
  return std::unexpected(Problem{std::move(message), std::move(where)});
}

[[nodiscard]] inline std::unexpected<Problem> too_large(std::string message, std::string where = {}) {
  return std::unexpected(Problem{std::move(message), std::move(where), Problem::Kind::too_large});
}

[[nodiscard]] inline std::unexpected<Problem> not_found(std::string message) {
  return std::unexpected(Problem{std::move(message), {}, Problem::Kind::not_found});
}

}  // namespace rundown
