#pragma once

#include <condition_variable>
#include <cstddef>
#include <functional>
#include <list>
#include <mutex>
#include <optional>
#include <thread>

#include "service/http/wire/peer.hpp"

namespace rundown::http {

/// A thread for each open connection, so that no client waits for another. When there are too many, the client that
/// has kept us waiting longest makes room. (httplib's own pool leaves newcomers queued behind idle clients.)
class Connections {
 public:
  Connections(std::size_t most, std::function<void(Peer&)> converse);
  Connections(const Connections&) = delete;
  Connections& operator=(const Connections&) = delete;

  /// Stops, and waits for every thread.
  ~Connections();

  /// Takes over `socket`. Blocks while every connection is being worked for. For one thread.
  void admit(int socket);

  /// Ends idle connections now, and the others after their reply.
  void stop() const;

 private:
  struct Connection {
    std::optional<Peer> peer;
    std::jthread thread;
  };

  void evict_slowest();

  std::size_t most_;
  std::function<void(Peer&)> converse_;
  int stop_event_;
  std::mutex mutex_;
  std::condition_variable closed_one_;
  std::list<Connection> open_;
  std::list<Connection> closed_;  ///< A thread cannot join itself, so the next to close does that.
};

}  // namespace rundown::http
