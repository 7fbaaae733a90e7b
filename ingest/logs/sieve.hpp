#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "ingest/logs/baseline.hpp"
#include "ingest/logs/matcher.hpp"
#include "ingest/logs/word_index.hpp"

namespace rundown::logs {

/// Brings a log of any size down to what can be read closely. It keeps all of an ordinary log. A larger one it searches
/// in bulk for the words of the weightier rules, and keeps the passages around the strongest signs of failure, the ends
/// of the first failed steps, and the end of the log.
class Sieve {
 public:
  Sieve(const Matcher& matcher, const Baseline* baseline) : matcher_(matcher), baseline_(baseline) {}

  /// Takes the next lines as they are in the log, with \n between them.
  void add(std::string_view lines);

  /// Gives each kept line with its number, in order. Call it once, after the last line.
  void drain(const std::function<void(std::size_t, std::string_view)>& take);

  [[nodiscard]] std::size_t line_count() const { return first_number_ - 1 + window_lines(); }

 private:
  struct Passage {
    std::size_t first_number = 0;
    std::string text;  ///< Whole lines, each with its \n.
    int worth = 0;
    bool in_open_step = true;
  };
  struct Reach {
    std::size_t lines = 0;
    std::size_t bytes = 0;
  };
  static constexpr Reach around_sign{40, std::size_t{8} * 1024};
  static constexpr Reach before_ending{2000, std::size_t{256} * 1024};

  [[nodiscard]] std::size_t window_lines() const { return starts_.size() - 1; }
  [[nodiscard]] std::string_view text_of(std::size_t first, std::size_t end) const;
  [[nodiscard]] std::size_t reach_back(std::size_t index, Reach reach) const;
  void search_until(std::size_t end);
  void examine(std::size_t index);
  void close_step(bool failed);
  void keep(std::size_t index, Reach before, int worth);
  void add_shortened(std::string_view line);
  void start_searching();
  void slide();

  const Matcher& matcher_;
  const Baseline* baseline_;
  std::optional<WordIndex> words_;  ///< Made when the window first fills.
  bool every_line_ = false;         ///< A rule has no words to search for.

  std::string window_ = "\n";             ///< The newest lines, each between two \n.
  std::vector<std::uint32_t> starts_{1};  ///< Of each line in the window, and of the next.
  std::size_t first_number_ = 1;
  std::size_t searched_ = 0;  ///< Lines of the window.

  std::vector<Passage> passages_;
  int least_worth_ = 0;  ///< What a passage must beat, once some had to go.
  std::unordered_set<std::uint64_t> step_shapes_;
  bool step_annotated_ = false;
  int failed_steps_ = 0;
  std::string scratch_;
};

}  // namespace rundown::logs
