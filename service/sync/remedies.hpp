#pragma once

#include <string_view>

#include "service/sync/edges.hpp"
#include "service/sync/settings.hpp"

// What to tell the user when the forge says no. Pure.
namespace rundown::sync {

/// What a request was for, in the words of a message.
struct Need {
  std::string_view what;
  std::string_view github_permission;
};

namespace needs {
inline constexpr Need repository{"the description", "Metadata"};
inline constexpr Need repositories{"the repositories", "Metadata"};
inline constexpr Need runs{"the runs", "Actions"};
inline constexpr Need jobs{"the jobs", "Actions"};
inline constexpr Need logs{"the logs", "Actions"};
inline constexpr Need annotations{"the annotations", "Checks"};
inline constexpr Need statuses{"the commit statuses", "Commit statuses"};
}  // namespace needs

/// "502 (Server Error)"
[[nodiscard]] std::string status_text(const net::Reply& reply);

/// Deleted or expired. GitHub also answers 410 to a retired API version, which says nothing about the thing asked for.
[[nodiscard]] bool is_absent(const net::Reply& reply);

/// For a reply that is neither a success nor worth a retry.
[[nodiscard]] ForgeError refusal(const Settings& settings, const Target& target, const Need& need,
                                 const net::Reply& reply);

/// For a 401.
[[nodiscard]] ForgeError sign_in_refusal(const Settings& settings, const net::Reply& reply);

/// For a reply that is not what an API of this forge sends.
[[nodiscard]] ForgeError unreadable_reply(const Settings& settings, const Need& need, const Problem& problem);

}  // namespace rundown::sync
