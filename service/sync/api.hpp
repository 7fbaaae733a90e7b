#pragma once

#include <map>
#include <string>

#include "service/sync/transport.hpp"

namespace rundown::sync {

/// "/repos/acme/widget"
[[nodiscard]] std::string repository_path(const Target& target);

/// The forge's REST API, signed in: with the token, or with that of the app's installation for the target's owner.
class Api {
 public:
  Api(const Settings& settings, const Edges& edges) : settings_(settings), edges_(edges), transport_(settings, edges) {}

  /// As Transport::send, which it also throws for a 401. It fills in the call's authorization.
  [[nodiscard]] net::Download send(const Target& target, Call call);

  [[nodiscard]] const Transport& transport() const { return transport_; }

 private:
  struct InstallationToken {
    std::string text;
    Time expires_at;
  };

  [[nodiscard]] std::string authorization(const Target& target);
  [[nodiscard]] InstallationToken new_installation_token(const Target& target);
  [[nodiscard]] net::Reply send_as_app(Call call);

  const Settings& settings_;
  const Edges& edges_;
  Transport transport_;
  std::map<std::string, InstallationToken> tokens_by_owner_;
};

}  // namespace rundown::sync
