#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace rundown::logs {

/// Finds any of several hundred words in a text. It looks each four bytes of the text up in a table of the words'
/// rarest four bytes. An automaton such as RE2::Set is slower, since each of its steps waits for the one before.
class WordIndex {
 public:
  static constexpr std::size_t shortest_word = 3;

  struct Hit {
    std::size_t at = 0;  ///< The middle of the word.
    std::uint32_t owner = 0;
  };

  /// `sample` is text like that to be searched. It tells which bytes are rare, which matters only for speed.
  explicit WordIndex(std::string_view sample = {});

  /// A word without capitals matches in any case.
  void add(std::string_view word, std::uint32_t owner);

  /// Appends a hit for each occurrence and owner, in roughly the text's order.
  void find(std::string_view text, std::vector<Hit>& hits) const;

 private:
  struct Word {
    std::string text;
    bool any_case = false;
    std::vector<std::uint32_t> owners;
  };
  /// With enough of its word to turn most places down without a look at it.
  struct Link {
    std::uint32_t word = 0;
    std::uint32_t next = 0;
    std::uint32_t key_at = 0;  ///< Where in the word the bytes that index it start.
    std::uint32_t size = 0;
    char first = 0;
    char last = 0;
  };

  void confirm(std::string_view text, std::size_t at, std::uint16_t slot, std::vector<Hit>& hits) const;

  static constexpr std::size_t slot_count = std::size_t{1} << 16;

  std::vector<std::uint32_t> sightings_ = std::vector<std::uint32_t>(slot_count);  ///< In the sample.
  std::vector<Word> words_;
  std::vector<Link> links_{1};  ///< Chains of the words that share a slot. Link 0 ends a chain.
  std::vector<std::uint32_t> first_link_ = std::vector<std::uint32_t>(slot_count);
  std::vector<std::uint8_t> occupied_ = std::vector<std::uint8_t>(slot_count);  ///< Small enough to stay in cache.
};

}  // namespace rundown::logs
