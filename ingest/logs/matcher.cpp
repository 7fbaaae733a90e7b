#include "ingest/logs/matcher.hpp"

#include <algorithm>
#include <mutex>
#include <optional>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <re2/re2.h>

namespace rundown::logs {

namespace {

/// The rules' examples stand in for a log, and so does indentation.
std::string sample_text(const std::vector<Rule>& rules) {
  std::string sample(100, ' ');
  for (const auto& rule : rules)
    sample += fmt::format("{}\n{}\n", fmt::join(rule.matches, "\n"), fmt::join(rule.rejects, "\n"));
  return sample;
}

}  // namespace

struct Matcher::Compiled {
  std::once_flag once;
  std::optional<RE2> pattern;
  std::optional<RE2> unless;
};

Matcher::Matcher(std::vector<Rule> rules)
    : rules_(std::move(rules)), compiled_(std::make_unique<Compiled[]>(rules_.size())), words_(sample_text(rules_)) {
  for (std::uint32_t index = 0; index < rules_.size(); ++index) {
    for (auto word : rules_[index].words) {
      if (word.starts_with('^')) word.front() = '\n';
      if (word.ends_with('$')) word.back() = '\n';
      words_.add(word, index);
    }
    if (rules_[index].words.empty()) wordless_.push_back(index);
  }
}

Matcher::~Matcher() = default;

const Matcher::Compiled& Matcher::compiled(const Rule& rule) const {
  auto& entry = compiled_[static_cast<std::size_t>(&rule - rules_.data())];
  std::call_once(entry.once, [&] {
    entry.pattern.emplace(rule.pattern, RE2::Quiet);
    if (!rule.unless.empty()) entry.unless.emplace(rule.unless, RE2::Quiet);
  });
  return entry;
}

bool Matcher::accepts(const Rule& rule, std::string_view message) const {
  const auto& [once, pattern, unless] = compiled(rule);
  return RE2::PartialMatch(message, *pattern) && !(unless && RE2::PartialMatch(message, *unless));
}

const Rule* Matcher::match(std::string_view message) const {
  constexpr std::size_t longest_message = 512;
  message = message.substr(0, longest_message);
  // Kept between calls to spare two allocations a line.
  thread_local std::string framed;
  thread_local std::vector<WordIndex::Hit> hits;
  framed.assign(1, '\n').append(message).push_back('\n');
  hits.clear();
  words_.find(framed, hits);
  for (const auto index : wordless_) hits.push_back({.owner = index});
  std::ranges::sort(hits, {}, &WordIndex::Hit::owner);
  hits.erase(std::ranges::unique(hits, {}, &WordIndex::Hit::owner).begin(), hits.end());
  for (const auto& hit : hits) {
    if (accepts(rules_[hit.owner], message)) return &rules_[hit.owner];
  }
  return nullptr;
}

std::string_view Matcher::capture(const Rule& rule, std::string_view name, std::string_view message) const {
  const RE2& pattern = *compiled(rule).pattern;
  if (pattern.CapturingGroupNames().empty()) return {};
  const int count = pattern.NumberOfCapturingGroups() + 1;
  std::vector<std::string_view> groups(static_cast<std::size_t>(count));
  if (!pattern.Match(message, 0, message.size(), RE2::UNANCHORED, groups.data(), count)) return {};
  for (const auto& [index, group_name] : pattern.CapturingGroupNames()) {
    const auto text = groups[static_cast<std::size_t>(index)];
    if (group_name == name && !text.empty()) return text;
  }
  return {};
}

Result<void> Matcher::check(const Rule& rule) const {
  const auto refuse = [&](const std::string& reason) {
    return invalid(fmt::format("rule [{}] {}", rule.name, reason), fmt::format("line {}", rule.defined_at));
  };
  const auto& [once, pattern, unless] = compiled(rule);
  if (!pattern->ok()) return refuse("has a pattern that is not RE2 syntax: " + pattern->error());
  if (unless && !unless->ok()) return refuse("has an `unless` that is not RE2 syntax: " + unless->error());
  for (const auto& example : rule.matches) {
    const Rule* winner = match(example);
    if (winner == &rule) continue;
    if (!accepts(rule, example)) return refuse("does not match its example: " + example);
    if (winner == nullptr || winner > &rule) return refuse("has none of its words in its example: " + example);
    return refuse(fmt::format("comes after [{}], which takes its example: {}", winner->name, example));
  }
  for (const auto& example : rule.rejects) {
    if (accepts(rule, example)) return refuse("matches a line that it must reject: " + example);
  }
  return {};
}

}  // namespace rundown::logs
