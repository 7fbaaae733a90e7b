#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "ingest/logs/category.hpp"
#include "ingest/model/problem.hpp"

namespace rundown::logs {

/// What a matching line is to the reader. Those from `step` on are the runner's.
enum class Role {
  cause,    ///< Says what went wrong.
  test,     ///< Names a failed test.
  tally,    ///< Says only that something failed, so it is never a fingerprint.
  detail,   ///< Belongs to the error above it, as a stack frame does.
  warning,  ///< Seldom the cause, whatever words it holds.
  noise,    ///< Harmless, whatever words it holds.
  step,     ///< Starts a step.
  passed,   ///< Ends a step well.
  exit,     ///< Ends a step in failure.
  stop,     ///< Ends the job from outside: a cancellation, a time-out, a lost runner.
  cleanup,  ///< Starts the runner's own work after the last step.
};

/// A rule of at least this weight knows a message. Lighter ones go by single words.
inline constexpr int specific_weight = 60;

/// From this weight on, a rule knows one tool's way of reporting, so its lines are errors of one kind.
inline constexpr int telling_weight = 75;

struct Rule {
  std::string name;
  std::size_t defined_at = 0;  ///< The line in its file.
  Role role = Role::cause;
  Category category = Category::unknown;
  int weight = 0;                  ///< 0 to 100: how surely such a line explains a failure.
  int above = 0;                   ///< How many lines before it usually belong to it.
  int below = 0;                   ///< And after it.
  std::vector<std::string> words;  ///< The pattern is tried only on lines with one of these; on all if empty.
  std::string pattern;
  std::string unless;
  std::vector<std::string> matches;
  std::vector<std::string> rejects;

  /// Whether even a huge log is searched for it.
  [[nodiscard]] bool is_decisive() const { return role >= Role::step || weight >= specific_weight; }
};

/// Reads a rule file. It compiles no pattern.
[[nodiscard]] Result<std::vector<Rule>> parse_rules(std::string_view text);

}  // namespace rundown::logs
