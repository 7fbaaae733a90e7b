#pragma once

#include "ingest/logs/bundle.hpp"

namespace rundown::logs {

/// Visits the jobs of a run's zip archive: each `N_JOB.txt`, then, for a job without one, its `JOB/N_STEP.txt` files
/// joined in step order. Any other file is a log of its own, except the runner's `system.txt`.
[[nodiscard]] Result<void> split_run_archive(const ByteSource& file, const Limits& limits, const JobLogVisitor& visit);

}  // namespace rundown::logs
