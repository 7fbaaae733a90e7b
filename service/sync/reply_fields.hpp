#pragma once

#include <map>
#include <string>
#include <string_view>

// The few replies that hold no facts. Broken JSON reads as empty.
namespace rundown::sync {

/// A string or integer at the top of a JSON object, as text.
[[nodiscard]] std::string field_of(std::string_view json, std::string_view name);

/// Each workflow's own name by its key, from a page of `/actions/workflows`.
[[nodiscard]] std::map<std::string, std::string> workflow_names_in(std::string_view json);

}  // namespace rundown::sync
