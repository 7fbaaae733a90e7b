#pragma once

#include <optional>
#include <string>

#include "ingest/model/records.hpp"

namespace rundown::storage {

/// An optional Cancellation as the five columns that runs and jobs share. `cause` is null if there is none.
struct CancellationColumns {
  std::optional<Cause> cause;
  std::optional<Certainty> certainty;
  std::string evidence;
  Id superseded_by = 0;
  std::string concurrency_group;

  static CancellationColumns of(const std::optional<Cancellation>& it) {
    if (!it) return {};
    return {it->cause, it->certainty, it->evidence, it->superseded_by, it->concurrency_group};
  }

  std::optional<Cancellation> whole() && {
    if (!cause || !certainty) return std::nullopt;
    return Cancellation{*cause, *certainty, std::move(evidence), superseded_by, std::move(concurrency_group)};
  }
};

}  // namespace rundown::storage
