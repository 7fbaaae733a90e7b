#pragma once

#include <filesystem>

#include "ingest/model/byte_source.hpp"

// Each source holds a block or two, however long its stream is. The decoders read the first block at once.
namespace rundown::stream {

/// The bytes of a file, or of standard input for "-". A file that cannot be opened or read is a Problem.
[[nodiscard]] Result<ByteSource> open_file(const std::filesystem::path& path);

/// Unpacks gzip, of one member or several. Other bytes pass unchanged.
[[nodiscard]] ByteSource unpacked(ByteSource bytes);

/// `unpacked`, and then as UTF-8 if a byte-order mark says UTF-16. A leading mark is dropped. Other bytes pass
/// unchanged, so a zip archive survives, and so does invalid UTF-8.
[[nodiscard]] ByteSource decoded(ByteSource bytes);

}  // namespace rundown::stream
