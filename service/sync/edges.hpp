#pragma once

#include <cstdint>
#include <functional>
#include <stdexcept>
#include <stop_token>
#include <string>
#include <string_view>

#include "service/net/client.hpp"

namespace rundown::sync {

/// The forge did not give what we asked for, even after waiting and retrying. The message names the remedy.
struct ForgeError : std::runtime_error {
  enum class Reach : std::uint8_t {
    request,     ///< The next request may well work.
    repository,  ///< No request of this kind will work for this repository.
    forge,       ///< No request will work.
  };

  ForgeError(Reach how_far, const std::string& message) : std::runtime_error(message), reach(how_far) {}

  Reach reach;
  bool is_absence = false;  ///< The forge says that there is no such thing.
};

/// Unwinds the work in hand once a stop is requested.
struct Stopped : std::exception {};

/// The world outside the database.
struct Edges {
  std::function<Result<net::Download>(const net::Request&)> open;
  std::function<Time()> now;
  std::function<void(Seconds)> sleep;
  std::function<void(std::string_view)> say;  ///< A sentence for the user: a wait, or something left out.
};

/// The real network and clock. `open` and `sleep` throw Stopped.
[[nodiscard]] Edges system_edges(const std::stop_token& stop, std::function<void(std::string_view)> say);

}  // namespace rundown::sync
