#include "service/http/body.hpp"

#include <algorithm>
#include <bit>
#include <optional>

#include <fmt/format.h>

#include "ingest/model/limits.hpp"
#include "ingest/model/text.hpp"
#include "ingest/stream/decode.hpp"
#include "service/http/replies.hpp"

namespace rundown::http {
namespace {

constexpr std::size_t free_body_bytes = std::size_t{128} * 1024;

/// Collects a body until it passes its limit or finds no memory.
class BodyBuffer {
 public:
  BodyBuffer(const BodyLimit& limit, Capacity& memory) : limit_(limit), body_{Capacity::Share(memory)} {}

  bool reserve(std::size_t size) {
    if (size > limit_.bytes) {
      refusal_ = reply_error(
          413, fmt::format("the body is larger than {} MB, the limit set by {}", limit_.bytes / megabyte, limit_.flag));
    } else if (size > free_body_bytes && !body_.memory.grow_to(size)) {
      refusal_ = reply_unavailable("the server is busy with other large bodies; try again shortly");
    } else {
      body_.bytes.reserve(size);
      reserved_ = size;
    }
    return !refusal_;
  }

  bool append(std::string_view block) {
    const auto size = body_.bytes.size() + block.size();
    if (size > reserved_ && !reserve(std::max(size, std::min(std::bit_ceil(size), limit_.bytes)))) return false;
    body_.bytes += block;
    return true;
  }

  std::expected<Body, Reply> finish(bool is_whole) && {
    if (refusal_) return std::unexpected(std::move(*refusal_));
    if (!is_whole) return std::unexpected(reply_error(400, "the body was cut off, malformed or too slow"));
    return std::move(body_);
  }

 private:
  BodyLimit limit_;
  Body body_;
  std::size_t reserved_ = 0;
  std::optional<Reply> refusal_;
};

std::expected<Body, Reply> gunzip(std::string_view packed, BodyBuffer buffer) {
  const auto source = stream::unpacked(source_of(packed));
  auto block = source();
  while (block && !block->empty() && buffer.append(*block)) block = source();
  if (!block) return std::unexpected(reply_problem(block.error()));
  return std::move(buffer).finish(true);
}

}  // namespace

std::expected<Body, Reply> read_body(Request& request, const BodyLimit& limit, Capacity& memory) {
  const auto encoding = lower_case(request.header("Content-Encoding"));
  if (!encoding.empty() && encoding != "identity" && encoding != "gzip") {
    return std::unexpected(reply_error(415, "Content-Encoding: expected gzip or none").with("Accept-Encoding", "gzip"));
  }

  BodyBuffer buffer(limit, memory);
  const auto announced = std::max<std::int64_t>(0, parse_integer(request.header("Content-Length")).value_or(0));
  const bool is_whole = buffer.reserve(static_cast<std::size_t>(announced)) &&
                        request.receive([&](std::string_view block) { return buffer.append(block); });
  auto body = std::move(buffer).finish(is_whole);
  if (body && encoding == "gzip") return gunzip(body->bytes, BodyBuffer(limit, memory));
  return body;
}

}  // namespace rundown::http
