#include "ingest/logs/transcript.hpp"

#include <algorithm>
#include <cstring>
#include <unordered_set>
#include <utility>

#include "ingest/logs/shape.hpp"
#include "ingest/logs/visible_text.hpp"
#include "ingest/model/limits.hpp"

namespace rundown::logs {
namespace {

constexpr std::size_t most_lines = 100'000;
constexpr std::size_t most_text = 12 * megabyte;

// What stays must be well under both limits even if every line is of the longest.
constexpr std::size_t kept_newest = 1000;
constexpr std::size_t kept_signs = 60;
constexpr std::size_t kept_around = 40;

/// Higher for a line that is more worth keeping; 0 for one that is kept only as a neighbour.
int worth(const Line& line) {
  const int weight = line.ends_step ? 100 : line.weight();
  if (line.standing == Standing::passed) return weight / 10;
  return line.standing == Standing::failed && weight > 0 ? weight + 50 : weight;
}

}  // namespace

Transcript::Transcript(const Baseline* baseline) : baseline_(baseline) {
  lines_.reserve(most_lines);
  texts_.reserve(most_text + longest_text);
}

Line& Transcript::add(std::size_t number, std::string_view text, const Rule* rule) {
  if (lines_.size() >= most_lines || texts_.size() >= most_text) make_room();
  text = cut_to(text, longest_text);
  const auto offset = static_cast<std::uint32_t>(texts_.size());
  texts_ += text;
  return lines_.emplace_back(number, added_++, rule, offset, static_cast<std::uint16_t>(text.size()));
}

std::vector<std::size_t> Transcript::strongest_lines() const {
  // Of equals, the earliest comes first.
  std::vector<std::pair<int, std::size_t>> ranked;
  for (std::size_t index = 0; index < lines_.size(); ++index) {
    if (const int value = worth(lines_[index]); value > 0) ranked.emplace_back(-value, index);
  }
  std::ranges::make_heap(ranked, std::greater{});
  std::vector<std::size_t> strongest;
  std::unordered_set<std::uint64_t> shapes;
  for (; !ranked.empty() && strongest.size() < kept_signs; ranked.pop_back()) {
    std::ranges::pop_heap(ranked, std::greater{});
    const auto& line = lines_[ranked.back().second];
    const auto shape = shape_of(text(line));
    const bool usual = baseline_ != nullptr && baseline_->contains(shape) && !line.ends_step;
    if (!usual && shapes.insert(shape).second) strongest.push_back(ranked.back().second);
  }
  return strongest;
}

void Transcript::make_room() {
  std::vector<bool> keep(lines_.size());
  std::fill(keep.end() - kept_newest, keep.end(), true);
  for (const auto sign : strongest_lines()) {
    const auto end = std::min(sign + kept_around, lines_.size());
    for (auto index = sign - std::min(sign, kept_around); index < end; ++index) keep[index] = true;
  }
  std::size_t count = 0;
  std::uint32_t bytes = 0;
  for (std::size_t index = 0; index < lines_.size(); ++index) {
    if (!keep[index]) continue;
    auto& line = lines_[count++] = lines_[index];
    std::memmove(&texts_[bytes], &texts_[line.offset], line.length);
    line.offset = std::exchange(bytes, bytes + line.length);
  }
  lines_.resize(count);
  texts_.resize(bytes);
}

}  // namespace rundown::logs
