#include "service/sync/transport.hpp"

#include <map>
#include <utility>

#include <fmt/format.h>

#include "service/sync/remedies.hpp"

namespace rundown::sync {
namespace {

constexpr int most_redirects = 5;

bool is_redirect(int status) { return status / 100 == 3 && status != 304; }

}  // namespace

net::Download Transport::send(const Call& call) {
  if (const auto duration = quota_ ? quota_->wait(edges_.now()) : Seconds{}; duration > Seconds{}) {
    wait(Setback::quota_spent, duration, {});
  }
  for (std::map<Setback, int> counts;;) {
    auto [download, is_from_api] = try_once(call);
    const auto setback = download ? setback_of(download->head) : Setback::fault;
    if (setback == Setback::none) {
      // A signed link that has run out says nothing about our token.
      if (const int status = download->head.status; !is_from_api && (status == 401 || status == 403)) {
        throw ForgeError(ForgeError::Reach::request, fmt::format("the link for {} was refused", call.path));
      }
      return std::move(*download);
    }

    const auto trouble =
        download ? fmt::format("{} answered {} for {}", settings_.api.host, status_text(download->head), call.path)
                 : download.error().text();
    const auto duration =
        wait_after(setback, ++counts[setback], download ? download->head : net::Reply{}, edges_.now());
    if (!duration) {
      const bool is_out = is_from_api && (!download || setback != Setback::fault);
      throw ForgeError(
          is_out ? ForgeError::Reach::forge : ForgeError::Reach::request,
          fmt::format("{}: {}try again later", trouble, download ? "" : "check --api-url and the network, or "));
    }
    wait(setback, *duration, trouble);
  }
}

net::Request Transport::request_for(const Call& call) const {
  net::Request request{.url = settings_.api.text() + call.path, .headers = {{"accept", "application/json"}}};
  if (settings_.forge == Forge::github) {
    request.headers = {{"accept", "application/vnd.github+json"}, {"x-github-api-version", "2022-11-28"}};
  }
  if (auto value = call.authorization(); !value.empty()) request.headers["authorization"] = std::move(value);
  if (!call.etag.empty()) request.headers["if-none-match"] = call.etag;
  if (call.posts) request.body = "";
  return request;
}

Transport::Arrival Transport::follow(net::Request request) {
  bool is_from_api = true;
  for (int hops = 0; hops <= most_redirects; ++hops) {
    auto download = edges_.open(request);
    if (download && is_from_api) {
      if (download->head.status != 304) ++requests_;
      if (const auto quota = quota_of(download->head)) quota_ = quota;
    }
    if (!download || !is_redirect(download->head.status)) return {std::move(download), is_from_api};

    const auto next = net::parse_url(download->head.header("location"), request.url);
    if (!next) break;
    request.url = next->text();
    if (next->origin() != settings_.api.origin()) {
      is_from_api = false;
      request.headers.clear();
    }
  }
  throw ForgeError(ForgeError::Reach::request, fmt::format("the redirects of {} lead nowhere", settings_.api.host));
}

Transport::Arrival Transport::try_once(const Call& call) {
  auto arrival = follow(request_for(call));
  if (!arrival.download || (call.streams && arrival.download->head.succeeded())) return arrival;

  auto whole = net::read_whole(std::move(*arrival.download), settings_.limits.document_bytes);
  if (!whole && whole.error().kind == Problem::Kind::too_large) {
    throw ForgeError(ForgeError::Reach::request,
                     fmt::format("{}: {}; raise --max-document-mb", call.path, whole.error().message));
  }
  arrival.download = std::move(whole).transform([](net::Reply reply) { return net::Download{std::move(reply)}; });
  return arrival;
}

void Transport::wait(Setback setback, Seconds duration, std::string_view trouble) const {
  const auto how_long = format_duration(duration);
  if (setback == Setback::quota_spent) {
    const bool is_anonymous = settings_.token.empty() && !settings_.app;
    edges_.say(fmt::format("The hourly rate limit is spent; waiting {}, until {}.{}", how_long,
                           format_time(edges_.now() + duration),
                           is_anonymous ? " A token in RUNDOWN_FORGE_TOKEN raises the limit." : ""));
  } else if (setback == Setback::too_fast) {
    edges_.say(
        fmt::format("{} asks us to slow down (secondary rate limit); waiting {}.", settings_.api.host, how_long));
  } else {
    edges_.say(fmt::format("{}; trying again in {}.", trouble, how_long));
  }
  edges_.sleep(duration);
}

}  // namespace rundown::sync
