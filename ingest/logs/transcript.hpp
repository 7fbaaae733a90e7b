#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "ingest/logs/rule.hpp"
#include "ingest/model/time.hpp"

namespace rundown::logs {

/// What became of the step that a line is in.
enum class Standing : std::uint8_t {
  open,          ///< The log does not say.
  passed,        ///< Also a script's echo of itself, and the runner's cleanup.
  annotated,     ///< It reported an error but no exit code.
  failed,        ///< The first step to fail or be stopped.
  failed_later,  ///< Often a consequence of the first.
};

/// A line that is not blank.
struct Line {
  std::size_t number = 0;
  std::size_t position = 0;  ///< Like `number`, but blank lines do not count. It jumps where lines were left out.
  std::string text;          ///< Its `visible_text`, cut short. Tokens are not yet masked.
  const Rule* rule = nullptr;
  Standing standing = Standing::open;
  bool annotated = false;  ///< The runner marked it as an error.
  bool ends_step = false;  ///< It is the last line of a step that did not pass.

  [[nodiscard]] bool is(Role role) const { return rule != nullptr && rule->role == role; }
  [[nodiscard]] int weight() const { return rule != nullptr ? rule->weight : 0; }
};

/// The lines that are read closely, in order.
using Transcript = std::vector<Line>;

/// The runner's record of the first failure.
struct Ending {
  std::size_t line = 0;
  std::string step;  ///< Empty if unknown.
  std::optional<Seconds> silent;
};

}  // namespace rundown::logs
