#include "ingest/logs/word_index.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "ingest/logs/visible_text.hpp"

namespace rundown::logs {
namespace {

constexpr std::size_t key_bytes = 4;
constexpr std::size_t batch_bytes = 64;

/// The same for any letter case. `Pairs` is two bytes, or a vector of them to hash every second place at once.
template <typename Pairs>
Pairs slot_of(const char* key) {
  Pairs front;
  Pairs back;
  std::memcpy(&front, key, sizeof front);
  std::memcpy(&back, key + 2, sizeof back);
  return static_cast<Pairs>((front | 0x2020) + (back | 0x2020) * 0x61C7);
}

/// Bit n is set if a key may start at byte n of a batch. Nothing here branches on the text.
std::uint64_t mark_keys(const char* bytes, const std::uint8_t* occupied) {
  using Pairs = std::uint16_t __attribute__((vector_size(16)));
  std::array<std::uint16_t, batch_bytes / 2> even;
  std::array<std::uint16_t, batch_bytes / 2> odd;
  for (std::size_t at = 0; at < batch_bytes; at += sizeof(Pairs)) {
    const std::array slots{slot_of<Pairs>(bytes + at), slot_of<Pairs>(bytes + at + 1)};
    std::memcpy(&even[at / 2], &slots[0], sizeof(Pairs));
    std::memcpy(&odd[at / 2], &slots[1], sizeof(Pairs));
  }
  std::uint64_t keys = 0;
#pragma GCC unroll 32
  for (std::size_t back = 1; back <= even.size(); ++back) {
    keys = keys * 4 + (occupied[odd[odd.size() - back]] * std::uint64_t{2} + occupied[even[even.size() - back]]);
  }
  return keys;
}

}  // namespace

WordIndex::WordIndex(std::string_view sample) {
  for (std::size_t at = 0; at + key_bytes <= sample.size(); ++at) ++sightings_[slot_of<std::uint16_t>(&sample[at])];
}

void WordIndex::add(std::string_view word, std::uint32_t owner) {
  const std::string text(word);
  if (const auto known = std::ranges::find(words_, text, &Word::text); known != words_.end()) {
    if (known->owners.back() != owner) known->owners.push_back(owner);
    return;
  }

  const auto sightings = [&](std::size_t at) { return sightings_[slot_of<std::uint16_t>(&text[at])]; };
  std::size_t key_at = 0;
  for (std::size_t at = 1; at + key_bytes <= text.size(); ++at) {
    if (sightings(at) < sightings(key_at)) key_at = at;
  }
  const auto link = [&](const std::string& key) {
    const auto slot = slot_of<std::uint16_t>(key.data());
    links_.push_back({static_cast<std::uint32_t>(words_.size()), first_link_[slot], static_cast<std::uint32_t>(key_at),
                      static_cast<std::uint32_t>(text.size()), text.front(), text.back()});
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
  words_.push_back({text, any_case, {owner}});
}

void WordIndex::find(std::string_view text, std::vector<Hit>& hits) const {
  // A stretch is marked before any of it is confirmed: a mispredicted branch would stall the marking of the next batch.
  std::array<std::uint64_t, 32> marks;
  for (std::size_t stretch = 0; stretch < text.size(); stretch += marks.size() * batch_bytes) {
    const auto batches = std::min(marks.size(), (text.size() - stretch + batch_bytes - 1) / batch_bytes);
    std::array<char, batch_bytes + key_bytes> padded{};
    const auto bytes_at = [&](std::size_t start) -> const char* {
      if (start + padded.size() <= text.size()) return &text[start];
      text.copy(padded.data(), padded.size(), start);
      return padded.data();
    };
    std::uint32_t marked = 0;
    for (std::size_t batch = 0; batch < batches; ++batch) {
      marks[batch] = mark_keys(bytes_at(stretch + batch * batch_bytes), occupied_.data());
      marked |= (marks[batch] != 0 ? 1U : 0U) << batch;
    }
    while (marked != 0) {
      const auto batch = static_cast<std::size_t>(std::countr_zero(marked));
      const auto start = stretch + batch * batch_bytes;
      const auto offset = static_cast<std::size_t>(std::countr_zero(marks[batch]));
      marks[batch] &= marks[batch] - 1;
      marked &= ~((marks[batch] == 0 ? 1U : 0U) << batch);
      confirm(text, start + offset, slot_of<std::uint16_t>(bytes_at(start) + offset), hits);
    }
  }
}

void WordIndex::confirm(std::string_view text, std::size_t at, std::uint16_t slot, std::vector<Hit>& hits) const {
  for (auto link = first_link_[slot]; link != 0 && at < text.size(); link = links_[link].next) {
    const auto& [index, next, key_at, size, first, last] = links_[link];
    if (key_at > at || at - key_at + size > text.size()) continue;
    const auto start = at - key_at;
    if ((((text[start] ^ first) | (text[start + size - 1] ^ last)) & ~0x20) != 0) continue;
    const auto& word = words_[index];
    const auto same = [&](char seen, char wanted) { return (word.any_case ? lowered(seen) : seen) == wanted; };
    if (!std::ranges::equal(text.substr(start, size), word.text, same)) continue;
    for (const auto owner : word.owners) hits.push_back({start + size / 2, owner});
  }
}

}  // namespace rundown::logs
