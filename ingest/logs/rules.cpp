#include "ingest/logs/rules.hpp"

#include <algorithm>
#include <iterator>
#include <span>

#include "embedded/log_rules.hpp"
#include "ingest/logs/matcher.hpp"

namespace rundown::logs {
namespace {

std::shared_ptr<const Matcher> before_built_in(std::vector<Rule> rules) {
  for (const auto& [file, text] : embedded::log_rules()) {
    std::ranges::move(parse_rules(text).value(), std::back_inserter(rules));
  }
  return std::make_shared<const Matcher>(std::move(rules));
}

}  // namespace

Rules Rules::built_in() {
  static const Rules rules(before_built_in({}));
  return rules;
}

Result<Rules> Rules::with(std::string_view text) {
  auto own = parse_rules(text);
  if (!own) return std::unexpected(own.error());
  const auto count = own->size();
  const auto matcher = before_built_in(std::move(*own));
  for (const auto& rule : std::span(matcher->rules()).first(count)) {
    if (const auto checked = matcher->check(rule); !checked) return std::unexpected(checked.error());
  }
  return Rules(matcher);
}

}  // namespace rundown::logs
