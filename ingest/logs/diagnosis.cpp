#include "ingest/logs/diagnosis.hpp"

#include <algorithm>
#include <span>

#include <re2/re2.h>

#include "ingest/logs/fingerprint.hpp"
#include "ingest/logs/message.hpp"
#include "ingest/logs/secrets.hpp"

namespace rundown::logs {
namespace {

/// Below this, a sign is likelier to mislead than the last output is.
constexpr double least_telling = 0.11;

using Ratings = std::vector<Relevance>;

/// The best-rated line that `wanted` accepts; of equals, the first.
std::optional<std::size_t> best_sign(const Transcript& lines, const Ratings& ratings, const auto& wanted) {
  std::optional<std::size_t> best;
  for (std::size_t index = 0; index < lines.size(); ++index) {
    if (ratings[index].own > (best ? ratings[*best].own : least_telling) && wanted(lines[index])) best = index;
  }
  return best;
}

/// A line's message without its log level, its ruling, its duration, the checkout's path and runs of spaces.
std::string statement_of(const Line& line) {
  static const RE2 decoration(
      R"(^(?:\[(?:ERROR|error)\]|E  |[-_=]{3,}|_ |──|● |\d\) )\s*)"
      R"(|\s+(?:(?:stdout )?[-_=]+|(?:─)+|-> \[Help 1\]|\([\d.]+ ?m?s\))$)"
      R"(|\s+(?:-- )?Time elapsed: .*<<< \w+!|/(?:home|Users)/(?:runner/work|travis/build)/[^/ ]+/[^/ ]+/)");
  static const RE2 spaces(R"(\s+)");
  const auto whole = mask_secrets(message_of(line.text));
  auto statement = whole;
  RE2::GlobalReplace(&statement, decoration, "");
  RE2::GlobalReplace(&statement, spaces, " ");
  return statement.empty() ? whole : statement;
}

/// The message that goes with a failed test's name.
std::optional<std::size_t> message_of_test(const Transcript& lines, std::size_t test) {
  const auto reach = static_cast<std::size_t>(lines[test].rule->below) * 4;
  std::optional<std::size_t> vague;
  for (auto index = test + 1; index < std::min(test + 1 + reach, lines.size()); ++index) {
    const auto& line = lines[index];
    if (line.is(Role::test) || line.is(Role::noise) || line.ends_step) break;
    if (!line.is(Role::cause)) continue;
    if (line.weight() >= specific_weight) return index;
    if (index == test + 1) vague = index;
  }
  return vague;
}

/// The first of several errors of one kind is the likeliest cause, and stays the same when later ones come and go.
/// Some runners list bare names before the details, so a test with a message goes first.
std::size_t first_of_its_kind(const Transcript& lines, const Ratings& ratings, std::size_t best) {
  if (lines[best].weight() < telling_weight) return best;
  std::optional<std::size_t> first;
  for (std::size_t index = 0; index < lines.size(); ++index) {
    const auto& line = lines[index];
    if (line.rule != lines[best].rule || line.standing != lines[best].standing) continue;
    if (ratings[index].own < ratings[best].own / 2) continue;
    if (!line.is(Role::test) || message_of_test(lines, index)) return index;
    if (!first) first = index;
  }
  return first.value_or(best);
}

/// A line's statement, completed if it only introduces its subject: it names a test, or ends in a colon.
std::string headline_at(const Transcript& lines, std::size_t index) {
  auto headline = statement_of(lines[index]);
  if (const auto message = lines[index].is(Role::test) ? message_of_test(lines, index) : std::nullopt) {
    index = *message;
    headline += (headline.ends_with(':') ? " " : ": ") + statement_of(lines[index]);
  }
  if (headline.ends_with(':') && index + 1 < lines.size()) {
    const auto& next = lines[index + 1];
    if (next.rule == nullptr || next.is(Role::cause)) headline += " " + statement_of(next);
  }
  return headline;
}

/// Rust and Go fail a test by panicking, which elsewhere is a crash.
bool is_panic_of_test(const Transcript& lines, std::size_t index) {
  constexpr std::size_t reach = 15;
  const auto& line = lines[index];
  const auto above = std::span(lines).first(index).last(std::min(index, reach));
  return line.rule != nullptr && line.rule->category == Category::crash && line.text.contains("panic") &&
         std::ranges::any_of(above, [](const Line& earlier) { return earlier.is(Role::test); });
}

/// A vague headline takes its category from the best sign that has one, or else from what its step is called.
Category category_of(const Transcript& lines, const Ratings& ratings, std::size_t index, std::string_view step) {
  const auto& head = lines[index];
  if (is_panic_of_test(lines, index)) return Category::test;
  if (head.rule != nullptr && head.rule->category != Category::unknown) return head.rule->category;
  const auto telling = best_sign(lines, ratings, [&](const Line& line) {
    return line.rule->category != Category::unknown && line.standing == head.standing;
  });
  if (telling) return lines[*telling].rule->category;
  static const RE2 linting(R"((?i)lint\b|\b(?:fmt|format|prettier|flake8|ruff|clippy|rubocop|pre-commit)\b)");
  static const RE2 testing(R"((?i)\b(?:tests?|pytest|rspec|jest|mocha|phpunit|ctest)\b)");
  const bool lints = RE2::PartialMatch(step, linting);
  if (lints == RE2::PartialMatch(step, testing)) return Category::unknown;
  return lints ? Category::lint : Category::test;
}

/// The last thing that the failed step printed, if it is not boilerplate.
std::optional<std::size_t> last_words(const Transcript& lines, std::size_t end) {
  static const RE2 prose(R"([[:alpha:]]{2}.* .*[[:alpha:]]{2})");
  constexpr std::size_t reach = 10;
  for (std::size_t back = 1; back <= std::min(end, reach); ++back) {
    const auto& line = lines[end - back];
    if (line.standing != lines[end].standing) break;
    const bool boilerplate = line.rule != nullptr && (line.is(Role::tally) || line.weight() == 0);
    if (!boilerplate && RE2::PartialMatch(line.text, prose)) return end - back;
  }
  return std::nullopt;
}

}  // namespace

Diagnosis diagnose(const Transcript& lines, const Ratings& ratings, const std::optional<Ending>& ending) {
  const auto step = ending ? mask_secrets(ending->step) : "";
  const auto stating = [&](std::size_t index) {
    return Diagnosis{index, statement_of(lines[index]), category_of(lines, ratings, index, step)};
  };
  auto end = lines.size() - 1;
  if (ending) {
    const auto found = std::ranges::lower_bound(lines, ending->line, {}, &Line::number);
    end = std::min(end, static_cast<std::size_t>(found - lines.begin()));
  }

  if (lines[end].is(Role::stop)) {
    auto diagnosis = stating(end);
    // A cancellation says nothing of its reason. A time-out is the same failure only in the same step.
    const auto where = diagnosis.category == Category::timeout ? step : "";
    if (diagnosis.category != Category::cancelled) diagnosis.fingerprint = fingerprint_of(diagnosis.headline + where);
    return diagnosis;
  }

  auto cause = best_sign(lines, ratings, [](const Line& line) { return line.is(Role::cause) || line.is(Role::test); });
  if (!cause && ending) cause = last_words(lines, end);
  if (!cause) {
    const auto tally = best_sign(lines, ratings, [](const Line& line) { return line.is(Role::tally); });
    return tally || ending ? stating(tally.value_or(end)) : Diagnosis{end, "No error was found in this log"};
  }

  auto diagnosis = stating(first_of_its_kind(lines, ratings, *cause));
  diagnosis.headline = headline_at(lines, diagnosis.index);
  diagnosis.fingerprint = fingerprint_of(diagnosis.headline);
  return diagnosis;
}

}  // namespace rundown::logs
