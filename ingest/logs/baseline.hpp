#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "ingest/model/byte_source.hpp"
#include "ingest/model/limits.hpp"

namespace rundown::logs {

/// The lines of a passing run, without their times and ids. It takes at most 8 MB: past half a million different
/// lines, it learns no more. Threads may share one.
class Baseline {
 public:
  [[nodiscard]] static Result<Baseline> read(const ByteSource& log, std::size_t max_bytes = Limits{}.log_bytes);

  /// Whether the passing run had a line with this `shape_of`.
  [[nodiscard]] bool contains(std::uint64_t shape) const;

 private:
  std::vector<std::uint64_t> shapes_;  ///< Sorted.
};

}  // namespace rundown::logs
