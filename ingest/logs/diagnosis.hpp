#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "ingest/logs/relevance.hpp"
#include "ingest/logs/transcript.hpp"

namespace rundown::logs {

/// The one thing to tell about a failure.
struct Diagnosis {
  std::size_t index = 0;  ///< Of the headline's line in the transcript.
  std::string headline;   ///< Secrets are masked, but it is not yet cut short.
  Category category = Category::unknown;
  std::string fingerprint;
};

/// The transcript must not be empty.
[[nodiscard]] Diagnosis diagnose(const Transcript& lines, const std::vector<Relevance>& ratings,
                                 const std::optional<Ending>& ending);

}  // namespace rundown::logs
