#include "ingest/logs/word_index.hpp"

#include <algorithm>
#include <array>
#include <cstring>

#include "ingest/logs/visible_text.hpp"

namespace rundown::logs {
namespace {

constexpr std::size_t key_bytes = 4;

/// The same for any letter case.
std::uint16_t slot_of(const char* key) {
  std::uint32_t bytes = 0;
  std::memcpy(&bytes, key, key_bytes);
  return static_cast<std::uint16_t>(((bytes | 0x20202020U) * 0x9E3779B1U) >> 16);
}

char lowered(char byte) { return is_letter(byte) ? static_cast<char>(byte | 0x20) : byte; }

/// A guess from how common each byte is in logs. A key that spans words is rarer than one within a word.
std::size_t rarity(std::string_view key) {
  constexpr std::string_view common_first = "etsoiarn-lc.d/pum0=1 gbhf2_:v";
  std::size_t total = 0;
  for (std::size_t at = 0; at < key.size(); ++at) {
    if (key.find(key[at]) == at) total += std::min(common_first.find(lowered(key[at])), common_first.size());
  }
  return total + (key.substr(1, 2).contains(' ') ? 10 : 0);
}

}  // namespace

void WordIndex::add(std::string_view word, std::uint32_t owner) {
  std::string text(word);
  if (text.starts_with('^')) text.front() = '\n';
  if (text.ends_with('$')) text.back() = '\n';
  if (const auto known = std::ranges::find(words_, text, &Word::text); known != words_.end()) {
    known->owners.push_back(owner);
    return;
  }

  std::size_t key_at = 0;
  for (std::size_t at = 1; at + key_bytes <= text.size(); ++at) {
    if (rarity(text.substr(at, key_bytes)) > rarity(text.substr(key_at, key_bytes))) key_at = at;
  }
  const auto link = [&](const std::string& key) {
    const auto slot = slot_of(key.data());
    links_.push_back({static_cast<std::uint32_t>(words_.size()), first_link_[slot]});
    first_link_[slot] = static_cast<std::uint32_t>(links_.size() - 1);
    occupied_[slot] = 1;
  };
  if (text.size() >= key_bytes) {
    link(text.substr(key_at, key_bytes));
  } else {
    for (int next = 0; next < 256; ++next) {
      if ((next & 0x20) != 0) link(text + static_cast<char>(next));
    }
  }
  const bool any_case = std::ranges::all_of(text, [](char byte) { return byte == lowered(byte); });
  words_.push_back({text, key_at, any_case, {owner}});
}

void WordIndex::find(std::string_view line, std::vector<std::uint32_t>& owners) const {
  // Whole batches let the compiler hash many positions at once.
  constexpr std::size_t batch = 16;
  std::array<char, longest_line + 2 * batch> buffer;
  const auto size = line.copy(&buffer[1], longest_line) + 2;
  buffer[0] = '\n';
  std::memset(&buffer[size - 1], '\n', batch + key_bytes);
  const std::string_view framed(buffer.data(), size);

  std::array<std::uint16_t, longest_line + batch> hits;
  std::size_t hit_count = 0;
  const auto* occupied = occupied_.data();
  for (std::size_t start = 0; start + shortest_word <= size; start += batch) {
#pragma GCC unroll 16
    for (std::size_t offset = 0; offset < batch; ++offset) {
      hits[hit_count] = static_cast<std::uint16_t>(start + offset);
      hit_count += occupied[slot_of(&buffer[start + offset])];
    }
  }

  for (std::size_t hit = 0; hit < hit_count; ++hit) {
    const std::size_t at = hits[hit];
    for (auto link = first_link_[slot_of(&buffer[at])]; link != 0; link = links_[link].next) {
      const auto& word = words_[links_[link].word];
      if (word.key_at > at || at >= size) continue;
      const auto found = framed.substr(at - word.key_at, word.text.size());
      if (word.any_case ? std::ranges::equal(found, word.text, {}, lowered) : found == word.text) {
        for (const auto owner : word.owners) owners.push_back(owner);
      }
    }
  }
}

}  // namespace rundown::logs
