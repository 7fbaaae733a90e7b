#include "service/sync/api.hpp"

#include <utility>

#include <fmt/format.h>

#include "ingest/model/text.hpp"
#include "service/sync/app_token.hpp"
#include "service/sync/remedies.hpp"
#include "service/sync/reply_fields.hpp"

namespace rundown::sync {

std::string repository_path(const Target& target) {
  return fmt::format("/repos/{}/{}", net::percent_encoded(target.owner), net::percent_encoded(target.name));
}

net::Download Api::send(const Target& target, Call call) {
  call.authorization = [&] { return authorization(target); };
  auto download = transport_.send(call);
  // An installation's token may be revoked before its hour is up.
  if (download.head.status == 401 && tokens_by_owner_.erase(lower_case(target.owner)) > 0) {
    download = transport_.send(call);
  }
  if (download.head.status == 401) throw sign_in_refusal(settings_, download.head);
  return download;
}

std::string Api::authorization(const Target& target) {
  if (!settings_.app) {
    if (settings_.token.empty()) return {};
    return (settings_.forge == Forge::github ? "Bearer " : "token ") + settings_.token;
  }
  auto& token = tokens_by_owner_[lower_case(target.owner)];
  if (edges_.now() + std::chrono::minutes{5} > token.expires_at) token = new_installation_token(target);
  return "Bearer " + token.text;
}

Api::InstallationToken Api::new_installation_token(const Target& target) {
  const auto owner = net::percent_encoded(target.owner);
  auto installation =
      send_as_app({(target.name.empty() ? "/orgs/" + owner : repository_path(target)) + "/installation"});
  if (installation.status == 404 && target.name.empty())
    installation = send_as_app({"/users/" + owner + "/installation"});
  if (!installation.succeeded()) {
    throw ForgeError(ForgeError::Reach::repository,
                     fmt::format("the app is not installed on {}: check the spelling, and install it there from the "
                                 "app's settings page",
                                 target.text()));
  }

  const auto id = net::percent_encoded(field_of(installation.body, "id"));
  const auto grant = send_as_app({.path = fmt::format("/app/installations/{}/access_tokens", id), .posts = true});
  const auto expires_at = parse_time(field_of(grant.body, "expires_at"));
  if (!grant.succeeded() || !expires_at) {
    throw ForgeError(
        ForgeError::Reach::repository,
        fmt::format("{} answered {} for the app's token: check that its installation on {} is not suspended",
                    settings_.api.host, status_text(grant), target.owner));
  }
  return {field_of(grant.body, "token"), *expires_at};
}

net::Reply Api::send_as_app(Call call) {
  call.authorization = [&] { return "Bearer " + sign_app_token(*settings_.app, edges_.now()).value(); };
  auto reply = transport_.send(call).head;
  if (reply.status == 401) throw sign_in_refusal(settings_, reply);
  return reply;
}

}  // namespace rundown::sync
