#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "ingest/json/tree.hpp"
#include "ingest/model/byte_source.hpp"

namespace rundown::stream {

/// Cuts a stream into its top-level JSON objects and arrays, however they are joined, and holds one at a time. It only
/// counts brackets: the parser judges each piece. A line that was cut short spoils only itself.
class JsonSplitter {
 public:
  struct Piece {
    std::string_view text;  ///< Valid until the next call.
    json::Position start;
    bool is_json = true;  ///< Otherwise it is the start of a line between documents, such as a title.
  };

  /// `source` must outlive the splitter.
  JsonSplitter(const ByteSource& source, const Limits& limits) : source_(source), limits_(limits) {}

  /// nullopt at the end. A Problem, from the source or for passing a limit, also ends the stream.
  [[nodiscard]] Result<std::optional<Piece>> next();

 private:
  /// False at the end of the stream.
  [[nodiscard]] Result<bool> fill();
  std::string_view take(std::size_t count);
  [[nodiscard]] Result<bool> skip_separators();
  [[nodiscard]] Result<void> read_document(json::Position start);
  [[nodiscard]] Result<void> read_line(json::Position start);

  const ByteSource& source_;
  Limits limits_;
  std::string_view unread_;
  json::Position position_;
  std::string piece_;
  /// A line that was cut where a value may follow takes the next line for that value. This is that line, in `piece_`.
  std::optional<Piece> swallowed_;
};

}  // namespace rundown::stream
