#include "ingest/logs/baseline.hpp"

#include <algorithm>
#include <string>

#include "ingest/logs/line_reader.hpp"
#include "ingest/logs/shape.hpp"
#include "ingest/logs/visible_text.hpp"

namespace rundown::logs {

Result<Baseline> Baseline::read(const ByteSource& log, std::size_t max_bytes) {
  constexpr std::size_t most_shapes = std::size_t{1} << 20;
  Baseline baseline;
  auto& shapes = baseline.shapes_;
  const auto drop_repeats = [&] {
    std::ranges::sort(shapes);
    shapes.erase(std::ranges::unique(shapes).begin(), shapes.end());
  };
  LineReader reader(log, max_bytes);
  std::string scratch;
  while (const auto raw = reader.next()) {
    shapes.push_back(shape_of(visible_text(split_timestamp(*raw).rest, scratch)));
    if (shapes.size() < most_shapes) continue;
    drop_repeats();
    if (shapes.size() > most_shapes / 2) break;
  }
  drop_repeats();
  return reader.status().transform([&] { return std::move(baseline); });
}

bool Baseline::contains(std::uint64_t shape) const { return std::ranges::binary_search(shapes_, shape); }

}  // namespace rundown::logs
