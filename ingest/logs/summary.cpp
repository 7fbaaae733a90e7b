#include "ingest/logs/summary.hpp"

#include <algorithm>
#include <numeric>

#include "ingest/logs/diagnosis.hpp"
#include "ingest/logs/line_reader.hpp"
#include "ingest/logs/locations.hpp"
#include "ingest/logs/matcher.hpp"
#include "ingest/logs/message.hpp"
#include "ingest/logs/relevance.hpp"
#include "ingest/logs/secrets.hpp"
#include "ingest/logs/steps.hpp"
#include "ingest/logs/transcript.hpp"
#include "ingest/logs/visible_text.hpp"

namespace rundown::logs {
namespace {

constexpr std::size_t excerpt_line_bytes = 500;
constexpr std::size_t headline_bytes = 240;
constexpr std::size_t most_tests = 50;
constexpr std::size_t most_locations = 10;

std::string fit_to_show(std::string_view text, std::size_t bytes) {
  auto masked = mask_secrets(text);
  return masked.size() <= bytes ? masked : std::string(cut_to(masked, bytes)) + "…";
}

template <typename T>
void add_if_new(std::vector<T>& list, T item, std::size_t most) {
  if (list.size() < most && !std::ranges::contains(list, item)) list.push_back(std::move(item));
}

/// The transcript's indexes of the `count` best lines, in order. The headline's line and the ending are the best.
std::vector<std::size_t> choose_excerpt(const std::vector<Line>& lines, const std::vector<Relevance>& ratings,
                                        std::size_t headline, std::size_t count) {
  std::vector<std::size_t> chosen(lines.size());
  std::iota(chosen.begin(), chosen.end(), 0);
  const auto rank = [&](std::size_t index) {
    const bool ends = lines[index].ends_step && lines[index].standing == Standing::failed;
    return std::tuple(index == headline, ends, ratings[index].overall, index);
  };
  count = std::min(count, chosen.size());
  std::ranges::partial_sort(chosen, chosen.begin() + static_cast<std::ptrdiff_t>(count), std::greater{}, rank);
  chosen.resize(count);
  std::ranges::sort(chosen);
  return chosen;
}

std::vector<std::string> failed_tests(const Transcript& transcript, const Matcher& matcher, const Line& headline) {
  std::vector<std::string> tests;
  for (const auto& line : transcript.lines()) {
    if (tests.size() == most_tests) break;
    if (!line.is(Role::test) || line.standing == Standing::passed) continue;
    // Runners name a failure several times, each in another form. The headline's form lists each once.
    if (headline.is(Role::test) && line.rule != headline.rule) continue;
    const auto message = mask_secrets(message_of(transcript.text(line)));
    const auto name = matcher.capture(*line.rule, "test", message);
    if (!name.empty()) add_if_new(tests, fit_to_show(name, headline_bytes), most_tests);
  }
  return tests;
}

Summary describe(const Transcript& transcript, const std::optional<Ending>& ending, const Matcher& matcher,
                 const SummaryOptions& options) {
  const auto& lines = transcript.lines();
  if (lines.empty()) return {};
  const auto ratings = rate_lines(transcript, options.baseline);
  const auto diagnosis = diagnose(transcript, ratings, ending);
  Summary summary{.headline = fit_to_show(diagnosis.headline, headline_bytes),
                  .headline_line = lines[diagnosis.index].number,
                  .category = diagnosis.category,
                  .fingerprint = diagnosis.fingerprint,
                  .tests = failed_tests(transcript, matcher, lines[diagnosis.index]),
                  .silent = ending ? ending->silent : std::nullopt,
                  .failed = ending.has_value()};
  if (ending && !ending->step.empty()) summary.step = fit_to_show(ending->step, headline_bytes);
  for (const auto index : choose_excerpt(lines, ratings, diagnosis.index, options.lines)) {
    const auto& line = lines[index];
    summary.excerpt.push_back({line.number, fit_to_show(transcript.text(line), excerpt_line_bytes)});
    if (line.standing == Standing::passed || line.is(Role::noise) || line.is(Role::warning)) continue;
    if (auto location = location_in(summary.excerpt.back().text)) {
      add_if_new(summary.locations, std::move(*location), most_locations);
    }
  }
  return summary;
}

}  // namespace

Result<Summary> summarize(const ByteSource& log, const Rules& rules, const SummaryOptions& options) {
  const auto& matcher = rules.matcher();
  const Rule* annotation = matcher.match(error_marker);
  LineReader reader(log, options.max_bytes);
  PrivateKeyTracker keys;
  Transcript transcript(options.baseline);
  StepTracker steps(transcript, matcher);
  std::string scratch;
  std::size_t number = 0;
  while (const auto raw = reader.next()) {
    ++number;
    const auto [timestamp, rest] = split_timestamp(*raw);
    auto text = visible_text(rest, scratch);
    if (keys.is_key_material(text)) text = secret_mask;
    const auto message = message_of(cut_to(text, Transcript::longest_text));
    if (message.empty()) continue;
    auto& line = transcript.add(number, text, matcher.match(message));
    line.annotated = text.starts_with(error_marker);
    if (line.annotated && line.rule == nullptr) line.rule = annotation;
    steps.follow(timestamp, message);
  }
  return reader.status().transform([&] {
    auto summary = describe(transcript, steps.finish(), matcher, options);
    summary.line_count = number;
    return summary;
  });
}

}  // namespace rundown::logs
