#pragma once

#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "ingest/logs/rule.hpp"
#include "ingest/logs/word_index.hpp"

namespace rundown::logs {

/// Finds the first rule that matches a line. A pattern is compiled when a line first has one of its rule's words, so
/// a small log pays for few. Threads may share one.
class Matcher {
 public:
  explicit Matcher(std::vector<Rule> rules);
  ~Matcher();

  /// Null if none matches. `message` has no indentation.
  [[nodiscard]] const Rule* match(std::string_view message) const;

  /// What the group `(?P<name>...)` of one of our rules took from `message`; empty if nothing.
  [[nodiscard]] std::string_view capture(const Rule& rule, std::string_view name, std::string_view message) const;

  /// Whether one of our rules compiles, is the one to match each of its `matches`, and matches none of its `rejects`.
  [[nodiscard]] Result<void> check(const Rule& rule) const;

  [[nodiscard]] const std::vector<Rule>& rules() const { return rules_; }

 private:
  struct Compiled;
  [[nodiscard]] const Compiled& compiled(const Rule& rule) const;
  [[nodiscard]] bool accepts(const Rule& rule, std::string_view message) const;

  std::vector<Rule> rules_;
  std::unique_ptr<Compiled[]> compiled_;
  WordIndex words_;
  std::vector<std::uint32_t> wordless_;
};

}  // namespace rundown::logs
