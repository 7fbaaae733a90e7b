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
constexpr double least_telling = 0.14;
/// Rules under this weight go by single words.
constexpr int specific_weight = 60;

using Ratings = std::vector<Relevance>;

/// The best-rated line that `wanted` accepts; of equals, the first.
std::optional<std::size_t> best_sign(const std::vector<Line>& lines, const Ratings& ratings, const auto& wanted) {
  std::optional<std::size_t> best;
  for (std::size_t index = 0; index < lines.size(); ++index) {
    if (ratings[index].own > (best ? ratings[*best].own : least_telling) && wanted(lines[index])) best = index;
  }
  return best;
}

/// A line's message without its log level, its ruling and runs of spaces.
std::string statement_of(const Transcript& transcript, const Line& line) {
  static const RE2 decoration(
      R"(^(?:\[(?:ERROR|error)\]|E  |[-_=*]{3,}|_ |● |\d\) )\s*|\s+(?:[-_=*]+|-> \[Help 1\])$)");
  static const RE2 spaces(R"(\s+)");
  const auto whole = mask_secrets(message_of(transcript.text(line)));
  auto statement = whole;
  RE2::GlobalReplace(&statement, decoration, "");
  RE2::GlobalReplace(&statement, spaces, " ");
  return statement.empty() ? whole : statement;
}

/// The line that completes one which only introduces its subject: a test's name, or a line that ends in a colon.
const Line* completion_of(const Transcript& transcript, std::size_t index) {
  const auto& lines = transcript.lines();
  const auto& head = lines[index];
  const bool introduces = transcript.text(head).ends_with(':');
  const auto reach = head.is(Role::test) ? static_cast<std::size_t>(head.rule->below) * 4 : 0;
  const auto rest = std::span(lines).subspan(index + 1);
  for (const auto& line : rest.first(std::min(reach, rest.size()))) {
    if (line.is(Role::test) || line.is(Role::noise) || line.ends_step) break;
    if (line.is(Role::cause) && line.weight() >= specific_weight) return &line;
  }
  const bool continues = !rest.empty() && (rest[0].rule == nullptr || rest[0].is(Role::cause));
  return introduces && continues ? rest.data() : nullptr;
}

/// A vague headline takes its category from the best sign that has one.
Category category_of(const std::vector<Line>& lines, const Ratings& ratings, const Line& head) {
  if (head.rule != nullptr && head.rule->category != Category::unknown) return head.rule->category;
  const auto telling = best_sign(lines, ratings, [&](const Line& line) {
    return line.rule->category != Category::unknown && line.standing == head.standing;
  });
  return telling ? lines[*telling].rule->category : Category::unknown;
}

/// The last thing that the failed step printed, if it is not boilerplate.
std::optional<std::size_t> last_words(const Transcript& transcript, std::size_t end) {
  static const RE2 prose(R"([[:alpha:]]{2}.* .*[[:alpha:]]{2})");
  const auto& lines = transcript.lines();
  for (auto index = end; index-- > 0 && lines[index].standing == lines[end].standing;) {
    const auto& line = lines[index];
    const auto text = transcript.text(line);
    if (line.is(Role::noise) && !text.starts_with("travis_") && end - index > 10) break;
    if (line.rule != nullptr && !line.is(Role::cause) && line.weight() == 0) continue;
    if (!line.is(Role::tally) && !text.starts_with("$ ") && RE2::PartialMatch(text, prose)) return index;
  }
  return std::nullopt;
}

}  // namespace

Diagnosis diagnose(const Transcript& transcript, const Ratings& ratings, const std::optional<Ending>& ending) {
  const auto& lines = transcript.lines();
  const auto stating = [&](std::size_t index) {
    return Diagnosis{index, statement_of(transcript, lines[index]), category_of(lines, ratings, lines[index])};
  };
  auto end = lines.size() - 1;
  if (ending) {
    const auto found = std::ranges::lower_bound(lines, ending->line, {}, &Line::number);
    end = std::min(end, static_cast<std::size_t>(found - lines.begin()));
  }

  if (lines[end].is(Role::stop)) {
    auto diagnosis = stating(end);
    // A cancellation says nothing of its reason. A time-out is the same failure only in the same step.
    const auto step = diagnosis.category == Category::timeout && ending ? mask_secrets(ending->step) : "";
    if (diagnosis.category != Category::cancelled) diagnosis.fingerprint = fingerprint_of(diagnosis.headline + step);
    return diagnosis;
  }

  auto cause = best_sign(lines, ratings, [](const Line& line) { return line.is(Role::cause) || line.is(Role::test); });
  if (!cause && ending) cause = last_words(transcript, end);
  if (!cause)
    return stating(best_sign(lines, ratings, [](const Line& line) { return line.is(Role::tally); }).value_or(end));

  auto diagnosis = stating(*cause);
  if (const Line* completion = completion_of(transcript, *cause)) {
    diagnosis.headline += diagnosis.headline.ends_with(':') ? " " : ": ";
    diagnosis.headline += statement_of(transcript, *completion);
  }
  diagnosis.fingerprint = fingerprint_of(diagnosis.headline);
  return diagnosis;
}

}  // namespace rundown::logs
