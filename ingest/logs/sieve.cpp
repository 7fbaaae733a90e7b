#include "ingest/logs/sieve.hpp"

#include <algorithm>
#include <utility>

#include "ingest/logs/message.hpp"
#include "ingest/logs/shape.hpp"
#include "ingest/logs/visible_text.hpp"
#include "ingest/model/limits.hpp"

namespace rundown::logs {
namespace {

// A log within both limits is kept whole. Past them, a smaller window stays in the processor's cache.
constexpr std::size_t whole_log_lines = 60'000;
constexpr std::size_t whole_log_bytes = 8 * megabyte;
constexpr std::size_t sliding_bytes = 2 * megabyte;

constexpr std::size_t longest_raw_line = 4096;
constexpr std::size_t kept_passages = 150;
constexpr int kept_endings = 5;

// A rule's weight is at most 100.
constexpr int step_start_worth = 101;
constexpr int failed_step_bonus = 100;
constexpr int ending_worth = 1000;

/// How a rule's word may look in a line that still has its timestamp, indentation and colours.
std::vector<std::string> raw_spellings(const std::string& word) {
  const std::string_view firsts = word.starts_with('^')   ? "\n \tmK]"
                                  : word.starts_with(' ') ? " m"
                                                          : std::string_view(word).substr(0, 1);
  const std::string_view lasts = word.ends_with('$')   ? "\n\r\x1B"
                                 : word.ends_with(' ') ? " \x1B"
                                                       : std::string_view(word).substr(word.size() - 1);
  std::vector<std::string> spellings;
  for (const char first : firsts) {
    for (const char last : lasts) spellings.push_back(first + word.substr(1, word.size() - 2) + last);
  }
  return spellings;
}

WordIndex decisive_words(const Matcher& matcher, std::string_view sample) {
  WordIndex words(sample);
  words.add(step_header, 0);
  for (const auto& rule : matcher.rules()) {
    if (!rule.is_decisive()) continue;
    for (const auto& word : rule.words) {
      for (const auto& spelling : raw_spellings(word)) words.add(spelling, 0);
    }
  }
  return words;
}

}  // namespace

void Sieve::add(std::string_view lines) {
  // One copy for many lines: those from `uncopied` on are in `starts_` but not yet in the window.
  std::size_t uncopied = 0;
  for (std::size_t start = 0, end = 0; start <= lines.size(); start = end + 1) {
    end = std::min(lines.find('\n', start), lines.size());
    if (end - start <= longest_raw_line) {
      starts_.push_back(starts_.back() + static_cast<std::uint32_t>(end - start + 1));
      continue;
    }
    window_ += lines.substr(uncopied, start - uncopied);
    add_shortened(lines.substr(start, end - start));
    uncopied = end + 1;
  }
  if (uncopied <= lines.size()) window_.append(lines.substr(uncopied)).push_back('\n');

  if (!words_ && window_lines() <= whole_log_lines && window_.size() <= whole_log_bytes) return;
  if (!words_) start_searching();
  // The newest lines wait for what follows them.
  search_until(window_lines() - around_sign.lines);
  if (window_lines() > whole_log_lines || window_.size() > sliding_bytes) slide();
}

void Sieve::add_shortened(std::string_view line) {
  const auto [timestamp, rest] = split_timestamp(line);
  window_ += timestamp.substr(0, longest_raw_line / 2);
  window_ += cut_to(visible_text(rest, scratch_), longest_raw_line / 2);
  window_ += '\n';
  starts_.push_back(static_cast<std::uint32_t>(window_.size()));
}

void Sieve::start_searching() {
  words_ = decisive_words(matcher_, window_);
  every_line_ =
      std::ranges::any_of(matcher_.rules(), [](const Rule& rule) { return rule.is_decisive() && rule.words.empty(); });
}

std::string_view Sieve::text_of(std::size_t first, std::size_t end) const {
  return std::string_view(window_).substr(starts_[first], starts_[end] - starts_[first]);
}

std::size_t Sieve::reach_back(std::size_t index, Reach reach) const {
  const auto earliest = starts_[index] - std::min<std::size_t>(starts_[index], reach.bytes);
  const auto by_bytes = static_cast<std::size_t>(std::ranges::lower_bound(starts_, earliest) - starts_.begin());
  return std::max(by_bytes, index - std::min(index, reach.lines));
}

void Sieve::slide() {
  const auto dropped = reach_back(searched_, before_ending);
  const auto bytes = starts_[dropped] - 1;
  window_.erase(0, bytes);
  starts_.erase(starts_.begin(), starts_.begin() + static_cast<std::ptrdiff_t>(dropped));
  for (auto& start : starts_) start -= bytes;
  first_number_ += dropped;
  searched_ -= dropped;
}

void Sieve::search_until(std::size_t end) {
  constexpr std::size_t batch_lines = 256;
  std::vector<WordIndex::Hit> hits;
  while (searched_ < end) {
    const auto batch_end = std::min(searched_ + batch_lines, end);
    const std::size_t offset = starts_[searched_] - 1;
    hits.clear();
    words_->find(std::string_view(window_).substr(offset, starts_[batch_end] - offset), hits);
    for (auto hit = hits.begin(); searched_ < batch_end; ++searched_) {
      const auto first_hit = hit;
      while (hit != hits.end() && offset + hit->at < starts_[searched_ + 1]) ++hit;
      if (hit != first_hit || every_line_) examine(searched_);
    }
  }
}

void Sieve::examine(std::size_t index) {
  auto raw = text_of(index, index + 1);
  raw.remove_suffix(1);
  const auto text = visible_text(split_timestamp(raw).rest, scratch_);
  const Rule* rule = matcher_.match(message_of(text));
  const auto role = rule != nullptr ? rule->role : Role::cause;
  if (role == Role::exit || role == Role::stop) {
    if (failed_steps_ < kept_endings) keep(index, before_ending, ending_worth);
    close_step(true);
  } else if (role >= Role::step || text.starts_with(step_header)) {
    close_step(step_annotated_);
    keep(index, {}, step_start_worth);
  } else {
    const bool annotated = text.starts_with(error_marker);
    step_annotated_ |= annotated;
    const int weight = std::max(rule != nullptr ? rule->weight : 0, annotated ? specific_weight : 0);
    if (weight <= least_worth_) return;
    const auto shape = shape_of(text);
    const bool usual = baseline_ != nullptr && baseline_->contains(shape);
    if (!usual && step_shapes_.insert(shape).second) keep(index, around_sign, weight);
  }
}

void Sieve::close_step(bool failed) {
  const int bonus = failed_steps_ == 0 ? 2 * failed_step_bonus : failed_step_bonus;
  for (auto& passage : passages_) {
    if (std::exchange(passage.in_open_step, false)) passage.worth = failed ? passage.worth + bonus : passage.worth / 10;
  }
  if (failed) failed_steps_ = std::min(failed_steps_ + 1, kept_endings);
  step_shapes_.clear();
  step_annotated_ = false;
  least_worth_ = 0;
}

void Sieve::keep(std::size_t index, Reach before, int worth) {
  const auto first = reach_back(index, before);
  auto end = std::min(index + around_sign.lines, window_lines());
  while (starts_[end] - starts_[index + 1] > around_sign.bytes) --end;
  passages_.push_back({first_number_ + first, std::string(text_of(first, end)), worth});
  if (passages_.size() < 2 * kept_passages) return;
  // Of equals, the earliest stay. The open step may yet fail, so it is given the benefit of the doubt.
  const auto hope = [](const Passage& passage) {
    return passage.worth + (passage.in_open_step ? failed_step_bonus : 0);
  };
  std::ranges::stable_sort(passages_, std::greater{}, hope);
  passages_.resize(kept_passages);
  least_worth_ = std::max(hope(passages_.back()) - failed_step_bonus, 0);
}

void Sieve::drain(const std::function<void(std::size_t, std::string_view)>& take) {
  std::size_t tail = 0;
  if (words_) {
    search_until(window_lines());
    tail = reach_back(window_lines(), before_ending);
  }
  std::size_t taken = 0;
  const auto take_new_lines = [&](std::size_t number, std::string_view text) {
    for (; !text.empty(); ++number) {
      const auto line = text.substr(0, text.find('\n'));
      text.remove_prefix(line.size() + 1);
      if (number > taken) take(taken = number, line);
    }
  };
  std::ranges::sort(passages_, {}, &Passage::first_number);
  for (const auto& passage : passages_) {
    if (passage.first_number < first_number_ + tail) take_new_lines(passage.first_number, passage.text);
  }
  take_new_lines(first_number_ + tail, text_of(tail, window_lines()));
}

}  // namespace rundown::logs
