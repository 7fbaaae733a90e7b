#include "ingest/model/vocabulary.hpp"

#include "ingest/model/text.hpp"

namespace rundown {

Outcome outcome_of(std::string_view forge_word) {
  using enum Outcome;
  static constexpr std::pair<std::string_view, Outcome> synonyms[] = {
      {"requested", queued},       {"pending", queued},  {"waiting", queued},          {"blocked", queued},
      {"action_required", queued}, {"expected", queued}, {"in_progress", running},     {"cancelling", running},
      {"timed_out", failure},      {"error", failure},   {"startup_failure", failure}, {"canceled", cancelled},
      {"neutral", skipped},
  };
  const auto word = lower_case(forge_word);
  for (const auto& [synonym, outcome] : synonyms) {
    if (word == synonym) return outcome;
  }
  return from_word<Outcome>(word).value_or(unknown);
}

}  // namespace rundown
