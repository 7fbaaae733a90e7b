#pragma once

#include <span>

#include "service/explain/attempts.hpp"

namespace rundown::explain {

/// Marks each failure after which the same job passed on this commit, unless a cancellation or another job's failure
/// had brought it about.
void mark_flaky_jobs(std::span<const Attempt> attempts);

}  // namespace rundown::explain
