#pragma once

#include <optional>
#include <stop_token>

#include "service/intake/intake.hpp"
#include "storage/expiry.hpp"

namespace rundown::intake {

/// How long things are kept. nullopt is for ever.
struct Retention {
  std::optional<Seconds> logs;
  std::optional<Seconds> history;

  [[nodiscard]] bool keeps_everything() const { return !logs && !history; }
};

/// Deletes what has expired, in batches short enough for deliveries to pass between them, and returns what went.
/// Stopping or crashing midway leaves every log and commit whole or gone. Several processes may prune at once.
storage::Removed prune(Intake& intake, const Retention& retention, const std::stop_token& stop = {});

/// What `prune` would return now.
[[nodiscard]] storage::Removed preview_prune(Intake& intake, const Retention& retention);

}  // namespace rundown::intake
