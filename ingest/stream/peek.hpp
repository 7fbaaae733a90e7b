#pragma once

#include <cstddef>
#include <string>

#include "ingest/model/byte_source.hpp"

namespace rundown::stream {

/// The first `count` bytes, or as many as come before the end or a Problem. `source` is replaced by one that gives all
/// of it again, the Problem too, with those bytes as its first block.
[[nodiscard]] std::string peek(ByteSource& source, std::size_t count);

}  // namespace rundown::stream
