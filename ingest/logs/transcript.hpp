#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ingest/logs/baseline.hpp"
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
  std::size_t position = 0;  ///< Counts lines that are not blank.
  const Rule* rule = nullptr;
  std::uint32_t offset = 0;  ///< Of its text in the transcript.
  std::uint16_t length = 0;
  Standing standing = Standing::open;
  bool annotated = false;  ///< The runner marked it as an error.
  bool ends_step = false;  ///< It is the last line of a step that did not pass.

  [[nodiscard]] bool is(Role role) const { return rule != nullptr && rule->role == role; }
  [[nodiscard]] int weight() const { return rule != nullptr ? rule->weight : 0; }
};

/// The runner's record of the first failure.
struct Ending {
  std::size_t line = 0;
  std::string step;  ///< Empty if unknown.
  std::optional<Seconds> silent;
};

/// The lines of a log that may be worth showing, in order. It holds all of an ordinary log. Whenever a larger one fills
/// it, it keeps the newest lines, the strongest signs of failure and the ends of failed steps, each with its
/// neighbours.
class Transcript {
 public:
  /// Longer lines are cut. That is more than is shown, so that a secret is still whole when it is masked.
  static constexpr std::size_t longest_text = 1000;

  explicit Transcript(const Baseline* baseline);

  /// References to earlier lines do not survive it.
  Line& add(std::size_t number, std::string_view text, const Rule* rule);

  [[nodiscard]] std::string_view text(const Line& line) const { return {&texts_[line.offset], line.length}; }
  [[nodiscard]] std::vector<Line>& lines() { return lines_; }
  [[nodiscard]] const std::vector<Line>& lines() const { return lines_; }

 private:
  [[nodiscard]] std::vector<std::size_t> strongest_lines() const;
  void make_room();

  const Baseline* baseline_;
  std::vector<Line> lines_;
  std::string texts_;
  std::size_t added_ = 0;
};

}  // namespace rundown::logs
