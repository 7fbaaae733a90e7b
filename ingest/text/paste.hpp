#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "ingest/model/sink.hpp"

namespace rundown::text {

/// Finds the status lists in the text of web pages, and gives each the commit that stands nearest above it.
class PasteReader {
 public:
  explicit PasteReader(Sink& sink) : sink_(sink) {}

  /// Takes the next line that is not blank.
  void add(std::string_view line);

  void finish();

 private:
  /// What a line means can depend on the lines on either side, so `current_` is read once the `next` is known.
  void read_current(std::string_view next);
  [[nodiscard]] std::optional<Status> current_status(std::string_view next) const;
  [[nodiscard]] std::optional<Commit> current_commit(std::string_view next) const;
  void remark_on_current(std::string_view next);
  void end_list();

  Sink& sink_;
  std::string previous_;
  std::string current_;
  PasteFact list_;
  bool previous_was_status_ = false;
  bool in_timeline_ = false;  ///< Of a pull request, where a SHA stands under a title, not an author.
  bool in_file_ = false;      ///< The page's file may quote status lines.
};

/// `line` without the quoting, bullets and emphasis that a chat or an issue adds.
[[nodiscard]] std::string without_markup(std::string_view line);

}  // namespace rundown::text
