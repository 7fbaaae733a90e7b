#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace rundown::logs {

/// Finds which of several hundred words a line holds, at about a byte per cycle. It looks each four bytes of the line
/// up in a table of the words' rarest four bytes. An automaton such as RE2::Set is slower, since each of its steps
/// waits for the one before, and takes longer to build than a small log takes to read.
class WordIndex {
 public:
  static constexpr std::size_t shortest_word = 3;
  static constexpr std::size_t longest_line = 512;

  /// A word without capitals matches in any case. ^ first and $ last stand for the line's ends.
  void add(std::string_view word, std::uint32_t owner);

  /// Appends the owners of the words in the first `longest_line` bytes, in any order and possibly repeated.
  void find(std::string_view line, std::vector<std::uint32_t>& owners) const;

 private:
  struct Word {
    std::string text;
    std::size_t key_at = 0;  ///< Where the bytes that index it start.
    bool any_case = false;
    std::vector<std::uint32_t> owners;
  };
  struct Link {
    std::uint32_t word = 0;
    std::uint32_t next = 0;
  };

  static constexpr std::size_t slot_count = std::size_t{1} << 16;

  std::vector<Word> words_;
  std::vector<Link> links_{1};  ///< Chains of the words that share a slot. Link 0 ends a chain.
  std::vector<std::uint32_t> first_link_ = std::vector<std::uint32_t>(slot_count);
  std::vector<std::uint8_t> occupied_ = std::vector<std::uint8_t>(slot_count);  ///< Small enough to stay in cache.
};

}  // namespace rundown::logs
