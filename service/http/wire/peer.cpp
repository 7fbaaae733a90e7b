#include "service/http/wire/peer.hpp"

#include <algorithm>
#include <cerrno>

#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

namespace rundown::http {
namespace {

using namespace std::chrono_literals;

constexpr Peer::Clock::duration full_patience = 10s;
constexpr Peer::Clock::duration stopping_patience = 3s;
constexpr Peer::Clock::duration lingering = 2s;
constexpr Peer::Clock::duration earned_per_byte = 1'000'000'000ns / (16 * 1024);

}  // namespace

Peer::~Peer() { ::close(socket_); }

bool Peer::await_request() {
  if (stopping_) return false;
  began_ = Clock::now();
  if (unread_.empty()) {
    between_requests_ = true;
    patience_ = idle_limit;
    if (!wait_for(POLLIN)) return false;
  }
  between_requests_ = false;
  patience_ = stopping_ ? stopping_patience : full_patience;
  began_ = Clock::now();
  return true;
}

std::ptrdiff_t Peer::read(std::span<char> into) {
  if (unread_.empty()) {
    if (into.size() >= buffer_.size()) return receive(into);
    const auto received = receive(buffer_);
    if (received <= 0) return received;
    unread_ = std::span{buffer_}.first(static_cast<std::size_t>(received));
  }
  const auto taken = unread_.first(std::min(into.size(), unread_.size()));
  std::ranges::copy(taken, into.begin());
  unread_ = unread_.subspan(taken.size());
  return std::ssize(taken);
}

bool Peer::write(std::string_view bytes) {
  while (!bytes.empty()) {
    const auto sent = ::send(socket_, bytes.data(), bytes.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
    if (sent >= 0) {
      credit(sent);
      bytes.remove_prefix(static_cast<std::size_t>(sent));
    } else if (errno != EAGAIN || !wait_for(POLLOUT)) {
      return false;
    }
  }
  return true;
}

void Peer::linger() {
  ::shutdown(socket_, SHUT_WR);
  const auto deadline = Clock::now() + lingering;
  do {
    patience_ = deadline - Clock::now();
  } while (patience_ > 0s && receive(buffer_) > 0);
}

void Peer::hang_up() const { ::shutdown(socket_, SHUT_RDWR); }

std::ptrdiff_t Peer::receive(std::span<char> into) {
  while (true) {
    const auto received = ::recv(socket_, into.data(), into.size(), MSG_DONTWAIT);
    if (received >= 0) {
      credit(received);
      return received;
    }
    if (errno != EAGAIN || !wait_for(POLLIN)) return -1;
  }
}

void Peer::credit(std::ptrdiff_t bytes) {
  if (!stopping_) patience_ = std::min(full_patience, patience_ + bytes * earned_per_byte);
}

bool Peer::wait_for(short events) {
  std::array<pollfd, 2> watched{{{.fd = socket_, .events = events}, {.fd = stop_event_, .events = POLLIN}}};
  const auto& [client, stop] = watched;
  waiting_since_ = began_;
  while (client.revents == 0 && patience_ > 0s) {
    const auto start = Clock::now();
    const auto timeout = std::chrono::ceil<std::chrono::milliseconds>(patience_);
    ::poll(watched.data(), stopping_ ? 1 : 2, static_cast<int>(timeout.count()));
    patience_ -= Clock::now() - start;
    if (stop.revents != 0 && !stopping_) {
      stopping_ = true;
      patience_ = between_requests_ ? 0s : std::min(patience_, stopping_patience);
    }
  }
  waiting_since_ = not_waiting;
  return client.revents != 0;
}

}  // namespace rundown::http
