#include "ingest/stream/peek.hpp"

#include <memory>
#include <optional>
#include <utility>

namespace rundown::stream {

std::string peek(ByteSource& source, std::size_t count) {
  struct Replay {
    ByteSource rest;
    std::string head;
    bool head_given = false;
    std::string_view after_head;
    std::optional<Result<std::string_view>> ending;
  };
  const auto replay = std::make_shared<Replay>(std::move(source));
  while (replay->head.size() < count && !replay->ending) {
    auto block = replay->rest();
    if (!block || block->empty()) {
      replay->ending = std::move(block);
    } else {
      const auto piece = block->substr(0, count - replay->head.size());
      replay->head += piece;
      replay->after_head = block->substr(piece.size());
    }
  }
  source = [replay]() -> Result<std::string_view> {
    if (!std::exchange(replay->head_given, true) && !replay->head.empty()) return replay->head;
    if (!replay->after_head.empty()) return std::exchange(replay->after_head, {});
    return replay->ending ? *replay->ending : replay->rest();
  };
  return replay->head;
}

}  // namespace rundown::stream
