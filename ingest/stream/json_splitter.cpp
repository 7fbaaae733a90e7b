#include "ingest/stream/json_splitter.hpp"

#include <algorithm>
#include <utility>

#include "ingest/model/text.hpp"

namespace rundown::stream {
namespace {

/// Follows strings and brackets across blocks, to find where a document ends.
class BracketScanner {
 public:
  explicit BracketScanner(std::size_t deepest) : deepest_(deepest) {}

  /// How many bytes of `block` belong to the document.
  std::size_t scan(std::string_view block) {
    const char* at = block.begin();
    while (at != block.end() && !ended_) at = in_string_ ? scan_string(at, block.end()) : scan_structure(at);
    return static_cast<std::size_t>(at - block.begin());
  }

  [[nodiscard]] bool ended() const { return ended_; }
  [[nodiscard]] bool balanced() const { return depth_ == 0; }
  [[nodiscard]] bool too_deep() const { return depth_ > deepest_; }

 private:
  const char* scan_string(const char* at, const char* end) {
    if (std::exchange(escaped_, false) && *at != '\n') return at + 1;
    while (at != end && *at != '"' && *at != '\\' && *at != '\n') ++at;
    if (at == end) return at;
    // No string holds a raw line end: this line was cut short.
    ended_ = *at == '\n';
    escaped_ = *at == '\\';
    in_string_ = *at != '"';
    return ended_ ? at : at + 1;
  }

  const char* scan_structure(const char* at) {
    const char byte = *at;
    const bool value_may_follow = last_token_ == '[' || last_token_ == ',' || last_token_ == ':';
    if (byte == '{' && at_line_start_ && !value_may_follow) {
      // The next document, after a line that was cut short.
      ended_ = true;
      return at;
    }
    at_line_start_ = byte == '\n';
    if (static_cast<unsigned char>(byte) > ' ') last_token_ = byte;
    in_string_ = byte == '"';
    if (byte == '{' || byte == '[') ended_ = ++depth_ > deepest_;
    if (byte == '}' || byte == ']') ended_ = --depth_ == 0;
    return at + 1;
  }

  std::size_t deepest_;
  std::size_t depth_ = 0;
  char last_token_ = 0;
  bool at_line_start_ = false;
  bool in_string_ = false;
  bool escaped_ = false;
  bool ended_ = false;
};

}  // namespace

Result<std::optional<JsonSplitter::Piece>> JsonSplitter::next() {
  if (swallowed_) return *std::exchange(swallowed_, std::nullopt);

  const auto more = skip_separators();
  if (!more) return std::unexpected(more.error());
  if (!*more) return std::nullopt;

  piece_.clear();
  const auto start = position_;
  const bool is_json = unread_.front() == '{' || unread_.front() == '[';
  if (const auto read = is_json ? read_document(start) : read_line(start); !read) return std::unexpected(read.error());
  return Piece{std::string_view(piece_).substr(0, piece_.size() - (swallowed_ ? swallowed_->text.size() : 0)), start,
               is_json};
}

Result<bool> JsonSplitter::fill() {
  if (!unread_.empty()) return true;
  auto block = source_();
  if (!block) return std::unexpected(std::move(block.error()));
  unread_ = *block;
  return !unread_.empty();
}

std::string_view JsonSplitter::take(std::size_t count) {
  const auto taken = unread_.substr(0, count);
  unread_.remove_prefix(taken.size());
  position_ = position_.after(taken);
  return taken;
}

Result<bool> JsonSplitter::skip_separators() {
  // Files that were joined with `cat` keep their byte-order marks.
  constexpr std::string_view separators = " \t\r\n,\x1e\xef\xbb\xbf";
  const auto start = position_;
  while (true) {
    if (auto more = fill(); !more || !*more) return more;
    take(unread_.find_first_not_of(separators));
    if (position_.byte - start.byte > limits_.document_bytes) return json::document_too_large(limits_, start.text());
    if (!unread_.empty()) return true;
  }
}

Result<void> JsonSplitter::read_document(json::Position start) {
  BracketScanner scanner(limits_.json_depth);
  while (!scanner.ended()) {
    const auto more = fill();
    if (!more) return std::unexpected(more.error());
    if (!*more) break;
    const auto part = take(scanner.scan(unread_));
    if (scanner.too_deep()) return json::document_too_deep(limits_, start.text());
    if (piece_.size() + part.size() > limits_.document_bytes) return json::document_too_large(limits_, start.text());
    piece_ += part;
  }

  if (const auto last_line = scanner.balanced() ? std::string::npos : piece_.rfind("\n{");
      last_line != std::string::npos) {
    const auto before = std::string_view(piece_).substr(0, last_line + 1);
    const auto line = std::string_view(piece_).substr(before.size());
    if (trimmed(line).ends_with('}')) swallowed_ = Piece{line, start.after(before)};
  }
  return {};
}

Result<void> JsonSplitter::read_line(json::Position start) {
  constexpr std::size_t kept_bytes = 200;
  while (unread_.empty() || unread_.front() != '\n') {
    piece_ += take(unread_.find('\n')).substr(0, kept_bytes - piece_.size());
    if (position_.byte - start.byte > limits_.document_bytes) return json::document_too_large(limits_, start.text());
    const auto more = fill();
    if (!more) return std::unexpected(more.error());
    if (!*more) break;
  }
  return {};
}

}  // namespace rundown::stream
