#include "ingest/logs/steps.hpp"

#include <algorithm>
#include <limits>
#include <ranges>

#include "ingest/logs/message.hpp"
#include "ingest/logs/visible_text.hpp"

namespace rundown::logs {
namespace {

constexpr auto end_of_log = std::numeric_limits<std::size_t>::max();

std::optional<Time> time_of(std::string_view timestamp) {
  if (timestamp.starts_with('[')) timestamp.remove_prefix(1);
  return parse_time(timestamp.substr(0, timestamp.find('Z')));
}

}  // namespace

void StepTracker::follow(std::string_view timestamp, std::string_view message) {
  auto& line = lines_.back();
  follow_header(line, message);
  if (line.annotated) last_annotation_ = line.number;
  if (line.is(Role::exit) || line.is(Role::stop)) {
    fail(line, timestamp, message);
  } else if (line.is(Role::passed)) {
    settle(line.number + 1, Standing::passed);
  } else if (line.is(Role::step) || line.is(Role::cleanup)) {
    // Travis has no mark for the end of a step that kills the job, so what precedes a cleanup may still be the cause.
    if (step_.empty() && !cleaning_up_ && last_annotation_ == 0) step_start_ = line.number;
    leave_step(line.number);
    step_ = matcher_.capture(*line.rule, "step", message);
    cleaning_up_ = line.is(Role::cleanup);
  }
  if (!timestamp.empty()) last_timestamp_ = timestamp;
}

// GitHub opens a step with a "Run" group that echoes its script and then its settings. A script may print a "Run" group
// of its own, but that has no settings.
void StepTracker::follow_header(const Line& line, std::string_view message) {
  constexpr std::string_view group = "##[group]";
  if (message.starts_with(group)) {
    header_ = message.substr(group.size());
    header_line_ = message.starts_with(step_header) ? line.number : 0;
    in_header_ = false;
  }
  if (header_line_ == 0) return;
  const bool closes = message == "##[endgroup]";
  const bool is_setting = message.starts_with("shell: ") || message == "with:" || message == "env:";
  if (!in_header_ && (is_setting || (closes && line.number == header_line_ + 1))) {
    leave_step(header_line_);
    step_ = header_;
    in_header_ = true;
    cleaning_up_ = false;
  }
  if (!closes) return;
  if (in_header_) settle(line.number + 1, Standing::passed);
  header_line_ = 0;
  in_header_ = false;
}

void StepTracker::fail(Line& line, std::string_view timestamp, std::string_view message) {
  const auto named = matcher_.capture(*line.rule, "step", message);
  if (!named.empty()) skip_to_command(named);
  line.ends_step = true;
  settle(line.number + 1, ending_ ? Standing::failed_later : Standing::failed);
  cleaning_up_ = false;
  if (ending_) return;
  ending_ = {line.number, named.empty() ? step_ : std::string(named)};
  if (line.is(Role::stop)) ending_->silent = elapsed(time_of(last_timestamp_), time_of(timestamp));
}

// Travis names the failed command, and echoed it as "$ COMMAND" when it began. What came before that went well.
void StepTracker::skip_to_command(std::string_view command) {
  if (command.starts_with("eval ")) command.remove_prefix(std::string_view("eval ").size());
  for (const auto& line : lines_ | std::views::reverse) {
    if (line.number < step_start_) return;
    const std::string_view text = line.text;
    if (text.starts_with("$ ") && text.substr(2) == trimmed(command)) return settle(line.number, Standing::passed);
  }
}

void StepTracker::leave_step(std::size_t end) {
  if (last_annotation_ >= step_start_ && last_annotation_ > 0 && last_annotation_ < end) {
    const auto last = std::ranges::lower_bound(lines_, last_annotation_, {}, &Line::number);
    last->ends_step = true;
    if (!annotated_ending_) annotated_ending_ = {last_annotation_, step_};
    settle(end, Standing::annotated);
  } else if (end != end_of_log || cleaning_up_) {
    settle(end, Standing::passed);
  }
}

void StepTracker::settle(std::size_t end, Standing standing) {
  for (auto& line : lines_ | std::views::reverse) {
    if (line.number < step_start_) break;
    if (line.number < end) line.standing = standing;
  }
  step_start_ = end;
}

std::optional<Ending> StepTracker::finish() {
  leave_step(end_of_log);
  return ending_ ? ending_ : annotated_ending_;
}

}  // namespace rundown::logs
