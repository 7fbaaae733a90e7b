#include "ingest/stream/decode.hpp"

#include <array>
#include <cerrno>
#include <cstdint>
#include <cstdio>
#include <memory>
#include <new>
#include <string>
#include <system_error>
#include <utility>

#include <iconv.h>

#define ZLIB_CONST
#include <zlib.h>

#include "ingest/stream/peek.hpp"

namespace rundown::stream {
namespace {

constexpr std::size_t block_bytes = std::size_t{128} * 1024;

std::unexpected<Problem> system_problem() {
  return invalid("cannot be read: " + std::generic_category().message(errno));
}

/// A ByteSource must be copyable, and these decoders cannot even move.
template <typename Decoder>
ByteSource shared_source(ByteSource bytes) {
  return [decoder = std::make_shared<Decoder>(std::move(bytes))] { return decoder->next(); };
}

class GzipDecoder {
 public:
  explicit GzipDecoder(ByteSource packed) : packed_(std::move(packed)) {
    constexpr int gzip_wrapper = 16;
    if (inflateInit2(&stream_, MAX_WBITS + gzip_wrapper) != Z_OK) throw std::bad_alloc();
  }
  GzipDecoder(const GzipDecoder&) = delete;
  GzipDecoder& operator=(const GzipDecoder&) = delete;
  ~GzipDecoder() { inflateEnd(&stream_); }

  Result<std::string_view> next() {
    while (!damaged_) {
      if (unread_.empty()) {
        const auto block = packed_();
        if (!block || (block->empty() && between_members_)) return block;
        unread_ = *block;
      }
      const bool input_ended = unread_.empty();
      const auto unpacked = inflate_some();
      if (!unpacked.empty()) return unpacked;
      if (input_ended) return invalid("the gzip data is cut off");
    }
    return invalid("the gzip data is damaged");
  }

 private:
  std::string_view inflate_some() {
    const auto offered = unread_.substr(0, block_bytes);
    stream_.next_in = reinterpret_cast<const Bytef*>(offered.data());
    stream_.avail_in = static_cast<uInt>(offered.size());
    stream_.next_out = reinterpret_cast<Bytef*>(block_.data());
    stream_.avail_out = static_cast<uInt>(block_.size());
    const int status = inflate(&stream_, Z_NO_FLUSH);
    unread_.remove_prefix(offered.size() - stream_.avail_in);
    const std::string_view unpacked(block_.data(), block_.size() - stream_.avail_out);

    between_members_ = status == Z_STREAM_END;
    if (between_members_) inflateReset(&stream_);
    damaged_ = status != Z_OK && status != Z_STREAM_END && status != Z_BUF_ERROR;
    return unpacked;
  }

  ByteSource packed_;
  z_stream stream_{};
  std::string_view unread_;
  std::string block_ = std::string(block_bytes, '\0');
  bool between_members_ = false;
  bool damaged_ = false;
};

class Utf16Decoder {
 public:
  explicit Utf16Decoder(ByteSource wide) : wide_(std::move(wide)), converter_(iconv_open("UTF-8", "UTF-16")) {
    if (reinterpret_cast<std::intptr_t>(converter_) == -1) throw std::system_error(errno, std::generic_category());
  }
  Utf16Decoder(const Utf16Decoder&) = delete;
  Utf16Decoder& operator=(const Utf16Decoder&) = delete;
  ~Utf16Decoder() { iconv_close(converter_); }

  Result<std::string_view> next() {
    while (true) {
      if (unread_.empty()) {
        const auto block = wide_();
        if (!block || (block->empty() && pending_.empty())) return block;
        if (block->empty()) return invalid("the UTF-16 text ends inside a character");
        unread_ = *block;
      }
      const auto piece = unread_.substr(0, block_bytes);
      unread_.remove_prefix(piece.size());
      pending_ += piece;
      if (const auto narrow = convert_pending(); !narrow || !narrow->empty()) return narrow;
    }
  }

 private:
  /// Leaves the start of a character that the next block completes.
  Result<std::string_view> convert_pending() {
    block_.resize(2 * pending_.size());
    char* in = pending_.data();
    char* out = block_.data();
    std::size_t in_left = pending_.size();
    std::size_t out_left = block_.size();
    const bool stopped = iconv(converter_, &in, &in_left, &out, &out_left) == static_cast<std::size_t>(-1);
    if (stopped && errno == EILSEQ) return invalid("this starts as UTF-16 but is not; save it as UTF-8");
    pending_.erase(0, pending_.size() - in_left);
    return std::string_view(block_.data(), out);
  }

  ByteSource wide_;
  iconv_t converter_;
  std::string_view unread_;
  std::string pending_;
  std::string block_;
};

}  // namespace

Result<ByteSource> open_file(const std::filesystem::path& path) {
  std::FILE* const opened = path == "-" ? stdin : std::fopen(path.c_str(), "rb");
  if (opened == nullptr) return system_problem();
  const std::shared_ptr<std::FILE> file(opened, [](std::FILE* handle) {
    if (handle != stdin) std::fclose(handle);
  });
  // On AMD processors the kernel fills a buffer five times slower if it starts where malloc would put it.
  struct alignas(64) Block : std::array<char, block_bytes> {};
  return [file, block = std::make_shared<Block>()]() -> Result<std::string_view> {
    const auto count = std::fread(block->data(), 1, block->size(), file.get());
    if (std::ferror(file.get()) != 0) return system_problem();
    return std::string_view(block->data(), count);
  };
}

ByteSource unpacked(ByteSource bytes) {
  if (peek(bytes, 2) == "\x1f\x8b") return shared_source<GzipDecoder>(std::move(bytes));
  return bytes;
}

ByteSource decoded(ByteSource bytes) {
  bytes = unpacked(std::move(bytes));
  const auto start = peek(bytes, 3);
  if (start.starts_with("\xff\xfe") || start.starts_with("\xfe\xff"))
    return shared_source<Utf16Decoder>(std::move(bytes));
  // What was peeked at comes back as a block of its own, so this drops just the mark.
  if (start == "\xef\xbb\xbf") std::ignore = bytes();
  return bytes;
}

}  // namespace rundown::stream
