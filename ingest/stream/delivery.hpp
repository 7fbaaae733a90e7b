#pragma once

#include <string_view>
#include <vector>

#include "ingest/model/facts.hpp"
#include "ingest/model/limits.hpp"
#include "ingest/model/problem.hpp"

namespace rundown::stream {

/// What one webhook delivery said.
struct Delivery {
  Repository repository;    ///< Has no name if the body names none, as in an organisation's ping.
  std::vector<Fact> facts;  ///< None for a ping, or for an ignored event.
  bool ignored = false;     ///< An event that we have no use for. A ping is not one.
};

/// Reads the JSON body of a delivery whose headers named `forge` and `event`. The body of an ignored event may be
/// anything. Any thread may call it.
[[nodiscard]] Result<Delivery> read_delivery(Forge forge, std::string_view event, std::string_view body,
                                             const Limits& limits);

/// The repository of a delivery that `read_delivery` refused. It has no name if the body is not JSON or names none.
[[nodiscard]] Repository repository_of_delivery(Forge forge, std::string_view body, const Limits& limits);

}  // namespace rundown::stream
