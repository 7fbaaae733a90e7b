#pragma once

#include <memory>
#include <string_view>
#include <utility>

#include "ingest/model/problem.hpp"

namespace rundown::logs {

class Matcher;

/// What log lines mean; docs/logs.md has the format. Immutable: copies are cheap, and threads may share one.
class Rules {
 public:
  [[nodiscard]] static Rules built_in();

  /// The rules in `text`, tried before the built-in ones. A Problem's `where` is "line N", also when a rule fails one
  /// of its own examples.
  [[nodiscard]] static Result<Rules> with(std::string_view text);

  [[nodiscard]] const Matcher& matcher() const { return *matcher_; }

 private:
  explicit Rules(std::shared_ptr<const Matcher> matcher) : matcher_(std::move(matcher)) {}

  std::shared_ptr<const Matcher> matcher_;
};

}  // namespace rundown::logs
