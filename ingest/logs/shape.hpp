#pragma once

#include <cstdint>
#include <string_view>

namespace rundown::logs {

/// A hash of a line's words, leaving out those with a digit: equal for lines that differ only in numbers and ids.
[[nodiscard]] std::uint64_t shape_of(std::string_view text);

/// FNV-1a. Fingerprints are stored, so the hash must never vary as std::hash may.
class StableHash {
 public:
  void add(char byte) { value_ = (value_ ^ static_cast<unsigned char>(byte)) * 0x100000001B3; }
  void add(std::string_view text) {
    for (const char byte : text) add(byte);
  }
  [[nodiscard]] std::uint64_t value() const { return value_; }

 private:
  std::uint64_t value_ = 0xCBF29CE484222325;
};

}  // namespace rundown::logs
