#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "ingest/model/limits.hpp"
#include "ingest/model/time.hpp"
#include "ingest/model/vocabulary.hpp"
#include "service/net/url.hpp"

namespace rundown::logs {
class Rules;
}

namespace rundown::sync {

struct GitHubApp {
  std::string id;           ///< The app's id or client id.
  std::string private_key;  ///< PEM.
};

/// Which forge to ask, as whom, and how to take in its logs.
struct Settings {
  Forge forge = Forge::github;
  net::Url api;  ///< The only origin that sees a credential. Its path has no slash at the end.
  std::string token;
  std::optional<GitHubApp> app;
  std::optional<Time> since;  ///< Nothing created before this is fetched.
  Limits limits;
  std::shared_ptr<const logs::Rules> rules;
};

/// One repository or, without a name, all of an organisation's or user's.
struct Target {
  std::string owner;
  std::string name;

  [[nodiscard]] std::string text() const { return name.empty() ? owner : owner + "/" + name; }
};

struct KeeperSettings {
  Settings sync;
  std::vector<Target> watched;
  Seconds interval{};  ///< Between two polls of a watched repository.
};

}  // namespace rundown::sync
