#pragma once

#include <string>

#include "ingest/model/problem.hpp"
#include "service/sync/settings.hpp"

namespace rundown::sync {

/// The JSON Web Token with which an app asks for an installation's token. A Problem if the key is no RSA private key.
[[nodiscard]] Result<std::string> sign_app_token(const GitHubApp& app, Time now);

}  // namespace rundown::sync
