#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include "ingest/logs/clean.hpp"
#include "ingest/logs/summary.hpp"

namespace rundown::logs {

/// `bytes` in blocks of `size`.
inline ByteSource in_blocks(std::string_view bytes, std::size_t size) {
  return [=]() mutable -> Result<std::string_view> {
    const auto block = bytes.substr(0, size);
    bytes.remove_prefix(block.size());
    return block;
  };
}

inline Summary summary_of(std::string_view log, const SummaryOptions& options = {}) {
  return summarize(source_of(log), Rules::built_in(), options).value();
}

inline std::string cleaned(std::string_view log) {
  std::string text;
  clean_log(source_of(log), [&](std::string_view line) { text.append(line).push_back('\n'); }).value();
  return text;
}

inline bool shows(const Summary& summary, std::string_view text) {
  return std::ranges::any_of(summary.excerpt, [&](const ExcerptLine& line) { return line.text.contains(text); });
}

/// Lines that say nothing about a failure.
inline std::string chatter(int lines) {
  std::string text;
  for (int line = 0; line < lines; ++line) text += "packed crate " + std::to_string(line) + "\n";
  return text;
}

/// How GitHub's runner opens a `run:` step.
inline std::string step(const std::string& script) {
  return "##[group]Run " + script + "\n\x1B[36;1m" + script + "\x1B[0m\nshell: /usr/bin/bash -e {0}\n##[endgroup]\n";
}

inline const std::string exit_line = "##[error]Process completed with exit code 1.\n";

}  // namespace rundown::logs
