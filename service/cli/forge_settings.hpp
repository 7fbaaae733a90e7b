#pragma once

#include <optional>
#include <vector>

#include "service/cli/command.hpp"
#include "service/sync/settings.hpp"

// How `sync` and `serve` reach a forge. Both readers also read `limit_flags()` and `rules_flag()`, which the command
// must offer too. A Problem is wrong usage.
namespace rundown::cli {

/// `--forge`, `--api-url` and `--app-id`.
[[nodiscard]] std::vector<Flag> forge_flags();

/// Whether GH_TOKEN and GITHUB_TOKEN may stand in, on GitHub. A server uses only a token that was meant for it.
enum class GhTokens : bool { ignored, taken };

/// The token is RUNDOWN_FORGE_TOKEN; an app's key is RUNDOWN_APP_KEY.
[[nodiscard]] Result<sync::Settings> read_forge_settings(const Arguments& arguments, GhTokens gh_tokens);

/// All of `forge_flags()`, and `--watch` and `--sync-interval`.
[[nodiscard]] std::vector<Flag> keeper_flags();

/// nullopt if there is no token, no app and nothing to watch: then `serve` needs no Keeper.
[[nodiscard]] Result<std::optional<sync::KeeperSettings>> read_keeper_settings(const Arguments& arguments);

}  // namespace rundown::cli
