#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "ingest/json/value.hpp"
#include "ingest/model/limits.hpp"

namespace rundown::json {

/// A place in a file, counted from 1.
struct Position {
  std::uint64_t line = 1;
  std::uint64_t byte = 1;

  /// The place after `text`, which starts here.
  [[nodiscard]] Position after(std::string_view text) const;

  /// "line 3, byte 120"
  [[nodiscard]] std::string text() const;
};

/// One parsed document. Its values die with it.
class Tree {
 public:
  /// A syntax error is located as if `text` stood at `start`.
  [[nodiscard]] static Result<Tree> parse(std::string_view text, const Limits& limits, Position start = {});

  [[nodiscard]] const Value& root() const { return root_; }

 private:
  std::shared_ptr<void> storage_;
  Value root_;
};

[[nodiscard]] std::unexpected<Problem> document_too_large(const Limits& limits, std::string where = {});
[[nodiscard]] std::unexpected<Problem> document_too_deep(const Limits& limits, std::string where = {});

}  // namespace rundown::json
