#pragma once

#include <cstddef>
#include <memory>
#include <string>

#include "service/http/wire/message.hpp"

namespace rundown::http {

/// Speaks HTTP/1.1 for a Handler, on threads of its own.
class Server {
 public:
  /// Returns once it accepts connections. Port 0 picks a free one. Throws if it cannot listen there.
  Server(Handler& handler, const std::string& host, int port, std::size_t most_connections);

  /// Accepts no more, and waits until the requests that have begun are answered.
  ~Server();

  [[nodiscard]] int port() const;

 private:
  class Listener;
  std::unique_ptr<Listener> listener_;
};

}  // namespace rundown::http
