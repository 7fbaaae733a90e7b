#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "service/sync/edges.hpp"
#include "service/sync/pacing.hpp"
#include "service/sync/settings.hpp"

namespace rundown::sync {

/// One request to the API.
struct Call {
  std::string path;  ///< Below the API's address, with its query.
  std::string etag;  ///< Makes it conditional.
  bool posts = false;
  bool streams = false;  ///< Leaves the body of a success to be read by the caller.

  /// Gives the Authorization header, or nothing. Asked before each try, since a wait may outlast a token.
  std::function<std::string()> authorization;
};

/// Gets an answer out of the forge: follows redirects, waits out rate limits and retries faults, saying so.
/// Credentials go to the API's origin only.
class Transport {
 public:
  Transport(const Settings& settings, const Edges& edges) : settings_(settings), edges_(edges) {}

  /// Any status that waiting would not change. Throws ForgeError when it gives up.
  [[nodiscard]] net::Download send(const Call& call);

  /// Replies from the API so far, other than 304s, which are free.
  [[nodiscard]] std::int64_t requests() const { return requests_; }
  [[nodiscard]] bool is_quota_low() const { return quota_ && quota_->is_low(edges_.now()); }

 private:
  struct Arrival {
    Result<net::Download> download;
    bool is_from_api = true;
  };

  [[nodiscard]] net::Request request_for(const Call& call) const;
  [[nodiscard]] Arrival follow(net::Request request);
  [[nodiscard]] Arrival try_once(const Call& call);
  void wait(Setback setback, Seconds duration, std::string_view trouble) const;

  const Settings& settings_;
  const Edges& edges_;
  std::optional<Quota> quota_;
  std::int64_t requests_ = 0;
};

}  // namespace rundown::sync
