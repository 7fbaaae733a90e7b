#pragma once

#include "service/metrics/history.hpp"

namespace prometheus {
class Registry;
}

namespace rundown::metrics {

/// Adds the metrics that come from the database: CI results, deliveries and notifications.
void add_stored_metrics(prometheus::Registry& registry, storage::Connection& connection, History& history, Time now);

}  // namespace rundown::metrics
