#include "service/sync/remedies.hpp"

#include <fmt/format.h>

#include "ingest/model/text.hpp"
#include "service/sync/reply_fields.hpp"

namespace rundown::sync {
namespace {

using Reach = ForgeError::Reach;

std::string_view api_url_hint(Forge forge) {
  return forge == Forge::github ? "--api-url (https://HOST/api/v3 on GitHub Enterprise Server) and --forge"
                                : "--api-url (https://HOST/api/v1) and --forge";
}

std::string permission_remedy(const Settings& settings, const Need& need) {
  if (settings.app) {
    return fmt::format("give the app read access to \"{}\", and accept that in its installation",
                       need.github_permission);
  }
  const auto permission =
      settings.forge == Forge::github
          ? fmt::format("read access to \"{}\" (a classic token: the scope repo)", need.github_permission)
          : fmt::format("the scope read:repository{}",
                        need.what == needs::repositories.what ? ", read:organization and read:user" : "");
  return fmt::format("set RUNDOWN_FORGE_TOKEN to a token with {}", permission);
}

std::string absence_remedy(const Settings& settings, const Target& target, const Need& need) {
  if (need.what == needs::runs.what) {
    return fmt::format("{} lists no runs: turn on Actions in its settings{}", target.text(),
                       settings.forge == Forge::github ? "" : "; the forge may also be too old to have /actions/runs");
  }
  return fmt::format(
      "{} has no {} {}: check the spelling, {}; if it is private, {}", settings.api.host,
      target.name.empty() ? "organisation or user" : "repository", target.text(), api_url_hint(settings.forge),
      settings.app ? "add it to the app's installation" : "set RUNDOWN_FORGE_TOKEN to a token that can see it");
}

}  // namespace

std::string status_text(const net::Reply& reply) {
  const auto message = field_of(reply.body, "message");
  return message.empty() ? std::to_string(reply.status) : fmt::format("{} ({:.200})", reply.status, message);
}

bool is_absent(const net::Reply& reply) {
  return reply.status == 404 ||
         (reply.status == 410 && !lower_case(field_of(reply.body, "message")).contains("version"));
}

ForgeError refusal(const Settings& settings, const Target& target, const Need& need, const net::Reply& reply) {
  if (is_absent(reply)) {
    ForgeError error{Reach::repository, absence_remedy(settings, target, need)};
    error.is_absence = true;
    return error;
  }

  const auto answer =
      fmt::format("{} answered {} for {} of {}", settings.api.host, status_text(reply), need.what, target.text());
  if (reply.status == 403) return {Reach::repository, fmt::format("{}: {}", answer, permission_remedy(settings, need))};
  if (reply.status == 410) return {Reach::forge, answer + ": upgrade Rundown"};
  return {Reach::request, answer};
}

ForgeError sign_in_refusal(const Settings& settings, const net::Reply& reply) {
  std::string_view remedy = "the token is wrong or has expired; put a new one in RUNDOWN_FORGE_TOKEN";
  if (settings.token.empty()) remedy = "it needs a token; put one in RUNDOWN_FORGE_TOKEN";
  if (settings.app) remedy = "check --app-id, that RUNDOWN_APP_KEY is a key of that app, and this machine's clock";
  return {Reach::forge, fmt::format("{} answered {}: {}", settings.api.host, status_text(reply), remedy)};
}

ForgeError unreadable_reply(const Settings& settings, const Need& need, const Problem& problem) {
  return {Reach::request, fmt::format("cannot read {} that {} sent ({}): check {}", need.what, settings.api.host,
                                      problem.text(), api_url_hint(settings.forge))};
}

}  // namespace rundown::sync
