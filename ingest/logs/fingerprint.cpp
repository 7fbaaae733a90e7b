#include "ingest/logs/fingerprint.hpp"

#include <fmt/format.h>
#include <re2/re2.h>

#include "ingest/logs/shape.hpp"
#include "ingest/logs/visible_text.hpp"

namespace rundown::logs {

std::string fingerprint_of(std::string_view text) {
  static const RE2 temporary(
      R"((?:/tmp|/var/folders|/_temp|\\Temp|\\_temp)[/\\][^\s:'"]*|\btmp[\w.]{6,})"
      R"(|\b(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun|Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec|AM|PM)\b)"
      R"(|\b[[:xdigit:]]{8}(?:-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12}\b|\b(?:[[:xdigit:]]{1,4}::?){2,}[[:xdigit:]]{1,4}\b)");
  static const RE2 folders(R"((^|[\s'"(\[=])(?:[A-Z]:)?[/\\](?:[^\s/\\]+[/\\])+)");
  static const RE2 numbers(
      R"(\b\d[\d.]* ?(?:[mnµ]?s|sec|seconds?|minutes?|[KMG]i?B)\b|\b(?:\d\w*|[a-f\d]{7,}|gw\d+|v\d+)\b)"
      R"(|[[:alnum:]]*(?:\d{6}|\d[[:alpha:]]+\d+[[:alpha:]]+\d)[[:alnum:]]*)");
  std::string stable(text);
  RE2::GlobalReplace(&stable, temporary, " ");
  RE2::GlobalReplace(&stable, folders, R"(\1)");
  RE2::GlobalReplace(&stable, numbers, " ");
  StableHash hash;
  for (const char byte : stable) {
    if (is_letter(byte) || is_digit(byte) || (byte & 0x80) != 0) hash.add(byte);
  }
  return fmt::format("{:016x}", hash.value());
}

}  // namespace rundown::logs
