#pragma once

#include <string>

#include "service/reports/reports.hpp"

// Slack's mrkdwn, from the items of reports. Users' text can neither mention anyone nor forge a link.
namespace rundown::notify {

/// `branch` is an item of `status`, red or green.
[[nodiscard]] std::string branch_message(const reports::Json& branch);

[[nodiscard]] std::string incident_message(const reports::Json& incident);

[[nodiscard]] std::string unverified_message(const reports::Json& commit);

}  // namespace rundown::notify
