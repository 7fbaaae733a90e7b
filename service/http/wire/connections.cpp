#include "service/http/wire/connections.hpp"

#include <algorithm>
#include <system_error>

#include <sys/eventfd.h>
#include <unistd.h>

namespace rundown::http {

Connections::Connections(std::size_t most, std::function<void(Peer&)> converse)
    : most_(most), converse_(std::move(converse)), stop_event_(::eventfd(0, EFD_CLOEXEC)) {
  if (stop_event_ < 0) throw std::system_error(errno, std::generic_category(), "eventfd");
}

Connections::~Connections() {
  stop();
  std::unique_lock lock(mutex_);
  closed_one_.wait(lock, [&] { return open_.empty(); });
  closed_.clear();
  ::close(stop_event_);
}

void Connections::admit(int socket) {
  std::unique_lock lock(mutex_);
  while (open_.size() >= most_) {
    evict_slowest();
    closed_one_.wait_for(lock, std::chrono::milliseconds{50});
  }
  const auto connection = open_.emplace(open_.end());
  connection->peer.emplace(socket, stop_event_);
  try {
    connection->thread = std::jthread([this, connection] {
      converse_(*connection->peer);
      std::list<Connection> to_join;
      const std::scoped_lock closing(mutex_);
      connection->peer.reset();
      to_join.swap(closed_);
      closed_.splice(closed_.end(), open_, connection);
      closed_one_.notify_all();
    });
  } catch (const std::system_error&) {
    // The system has no thread to spare. This client is turned away, and the next finds room.
    open_.erase(connection);
    evict_slowest();
  }
}

void Connections::stop() const { ::eventfd_write(stop_event_, 1); }

void Connections::evict_slowest() {
  const auto waiting_since = [](const Connection& connection) { return connection.peer->waiting_since(); };
  const auto slowest = std::ranges::min_element(open_, {}, waiting_since);
  if (slowest != open_.end() && waiting_since(*slowest) != Peer::not_waiting) slowest->peer->hang_up();
}

}  // namespace rundown::http
