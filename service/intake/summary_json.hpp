#pragma once

#include <nlohmann/json_fwd.hpp>

#include "ingest/logs/summary.hpp"

namespace rundown::intake {

/// A summary as the API gives it, which is also how it is stored.
[[nodiscard]] nlohmann::ordered_json summary_json(const logs::Summary& summary);

}  // namespace rundown::intake
