#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "ingest/logs/matcher.hpp"
#include "ingest/logs/transcript.hpp"

namespace rundown::logs {

/// Follows a job's steps, and gives the transcript's lines their standing once their step has ended.
class StepTracker {
 public:
  StepTracker(Transcript& lines, const Matcher& matcher) : lines_(lines), matcher_(matcher) {}

  /// Call it after each line is added to the transcript.
  void follow(std::string_view timestamp, std::string_view message);

  /// Call it once, after the last line. Nullopt if the runner recorded no failure.
  [[nodiscard]] std::optional<Ending> finish();

 private:
  void follow_header(const Line& line, std::string_view message);
  void fail(Line& line, std::string_view timestamp, std::string_view message);
  void skip_to_command(std::string_view command);
  /// Ends a step that gave no verdict of its own, before line `end`.
  void leave_step(std::size_t end);
  void settle(std::size_t end, Standing standing);

  Transcript& lines_;
  const Matcher& matcher_;
  std::size_t step_start_ = 0;
  std::string step_;
  std::size_t header_line_ = 0;  ///< Of a "Run" group that may turn out to be a step's header.
  std::string header_;
  bool in_header_ = false;
  bool cleaning_up_ = false;
  std::size_t last_annotation_ = 0;
  std::string last_timestamp_;
  std::optional<Ending> ending_;
  std::optional<Ending> annotated_ending_;
};

}  // namespace rundown::logs
