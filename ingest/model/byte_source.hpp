#pragma once

#include <functional>
#include <string_view>
#include <utility>

#include "ingest/model/problem.hpp"

namespace rundown {

/// A stream of bytes. Each call gives the next block, valid until the call after it; an empty block is the end.
/// A Problem, such as a cut-off gzip file, also ends the stream.
using ByteSource = std::function<Result<std::string_view>()>;

/// `bytes` as one block. They must outlive the source.
[[nodiscard]] inline ByteSource source_of(std::string_view bytes) {
  return [bytes]() mutable -> Result<std::string_view> { return std::exchange(bytes, {}); };
}

}  // namespace rundown
