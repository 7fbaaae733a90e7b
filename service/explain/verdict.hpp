#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "service/explain/attempts.hpp"

namespace rundown::explain {

/// Whether runs of this event say something about the commit. Those that it did not cause do not.
[[nodiscard]] bool event_decides(std::string_view event);

/// For each workflow and event, the newest attempt that was not cancelled or skipped decides. A cancelled one that
/// hides a failure counts as failed. A workflow that was cancelled and has nothing that decides, under any event, is
/// missing.
[[nodiscard]] std::vector<WorkflowResult> workflow_results(std::span<const Attempt> attempts);

/// Failed, else pending, else unverified, else passed; no verdict if nothing decides and nothing is missing.
[[nodiscard]] CommitRecord::Derived judge_commit(std::span<const WorkflowResult> results);

}  // namespace rundown::explain
