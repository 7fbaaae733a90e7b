#include "ingest/logs/locations.hpp"

#include <re2/re2.h>

namespace rundown::logs {

std::optional<Location> LocationFinder::find(std::string_view text) {
  static const RE2 heading(R"((?:[A-Z]:)?[\w@+~./\\-]+\.[A-Za-z]\w{0,6})");
  static const RE2 under_heading(R"(^\s+(\d{1,7}):\d+\s)");
  static const RE2 place(
      R"re((?:^|[\s("'\[]|file://)((?:[A-Z]:)?[\w@+~./\\-]+\.[A-Za-z]\w{0,6})(?::\[?|\(|", line | line )(\d{1,7})\b)re");
  static const RE2 foreign(
      R"(node_modules|(?:site|dist)-packages|/gems/|/vendor/|\.cargo/|/rustc/|/pkg/mod/|hostedtoolcache|/lib/python)"
      R"(|\s/usr/(?:lib|include|local)|[ (](?:node:)?internal/\S+\.js|at (?:java|jdk|sun|junit|org\.(?:junit|gradle|apache\.maven))\.)");
  static const RE2 host(R"(\.(?:com|org|net|io|dev|local|internal|example)$)");
  static const RE2 checkout(
      R"(^(?:/(?:home|Users)/(?:runner/work|travis/build)|/__w|/workspace|[A-Z]:\\a)[/\\][^/\\]+[/\\][^/\\]+[/\\]|^\./)");
  if (RE2::FullMatch(text, heading)) heading_ = text;
  Location location{heading_};
  const bool is_under_heading = !heading_.empty() && RE2::PartialMatch(text, under_heading, &location.line);
  if (!is_under_heading && !RE2::PartialMatch(text, place, &location.file, &location.line)) return std::nullopt;
  if (RE2::PartialMatch(text, foreign) || RE2::PartialMatch(location.file, host)) return std::nullopt;
  RE2::Replace(&location.file, checkout, "");
  return location;
}

}  // namespace rundown::logs
