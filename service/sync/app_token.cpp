#include "service/sync/app_token.hpp"

#include <jwt-cpp/traits/nlohmann-json/traits.h>

namespace rundown::sync {

Result<std::string> sign_app_token(const GitHubApp& app, Time now) {
  using namespace std::chrono_literals;
  try {
    // GitHub allows ten minutes; one at either end is left for the difference between our clocks.
    return jwt::create<jwt::traits::nlohmann_json>()
        .set_type("JWT")
        .set_issuer(app.id)
        .set_issued_at(now - 1min)
        .set_expires_at(now + 9min)
        .sign(jwt::algorithm::rs256{"", app.private_key});
  } catch (const std::system_error&) {
    return invalid("expected the app's private key: the .pem file from its settings page", "RUNDOWN_APP_KEY");
  }
}

}  // namespace rundown::sync
