#pragma once

#include <vector>

#include "ingest/logs/baseline.hpp"
#include "ingest/logs/transcript.hpp"

namespace rundown::logs {

/// How much one line helps to explain the failure, from 0 to about 1.
struct Relevance {
  double own = 0;      ///< By what it says and where it stands.
  double overall = 0;  ///< Also as part of an error's block, or of a failed step's end.
};

/// One entry for each line of the transcript.
[[nodiscard]] std::vector<Relevance> rate_lines(const Transcript& lines, const Baseline* baseline);

}  // namespace rundown::logs
