#include "ingest/logs/shape.hpp"

#include "ingest/logs/visible_text.hpp"

namespace rundown::logs {

std::uint64_t shape_of(std::string_view text) {
  StableHash before_word;
  StableHash with_word;
  bool has_digit = false;
  for (const char byte : text) {
    if (is_digit(byte)) {
      has_digit = true;
    } else if (is_letter(byte) || (byte & 0x80) != 0) {
      with_word.add(byte);
    } else {
      if (has_digit) with_word = before_word;
      before_word = with_word;
      has_digit = false;
    }
  }
  return (has_digit ? before_word : with_word).value();
}

}  // namespace rundown::logs
