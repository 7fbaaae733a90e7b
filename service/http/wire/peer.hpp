#pragma once

#include <array>
#include <atomic>
#include <chrono>
#include <cstddef>
#include <span>
#include <string_view>

namespace rundown::http {

/// The socket of one client, who must keep up: waiting for it uses up ten seconds of patience, and each 16 KB that
/// moves earns a second back. A plain time-out would let a byte now and then hold a thread for ever.
/// For one thread, except where it says otherwise.
class Peer {
 public:
  using Clock = std::chrono::steady_clock;

  static constexpr std::chrono::seconds idle_limit{60};
  static constexpr Clock::time_point not_waiting = Clock::time_point::max();

  /// Owns `socket`. `stop_event` becomes readable when the server stops; from then on, patience is short and final.
  Peer(int socket, int stop_event) : socket_(socket), stop_event_(stop_event) {}
  Peer(const Peer&) = delete;
  Peer& operator=(const Peer&) = delete;
  ~Peer();

  /// False if the client stays idle or hangs up, or the server stops.
  [[nodiscard]] bool await_request();

  /// As recv(2): 0 at the end, and negative on an error or when patience runs out.
  [[nodiscard]] std::ptrdiff_t read(std::span<char> into);

  [[nodiscard]] bool write(std::string_view bytes);

  /// Discards for a moment what the client still sends. Closing on unread bytes would reset the connection, and the
  /// client would lose our reply.
  void linger();

  /// When the request that we are waiting on the client for began, or `not_waiting`. Any thread may call it.
  [[nodiscard]] Clock::time_point waiting_since() const { return waiting_since_; }

  /// Fails the present wait. Any thread may call it.
  void hang_up() const;

  [[nodiscard]] int socket() const { return socket_; }

 private:
  bool wait_for(short events);
  void credit(std::ptrdiff_t bytes);
  std::ptrdiff_t receive(std::span<char> into);

  int socket_;
  int stop_event_;
  bool stopping_ = false;
  bool between_requests_ = true;
  Clock::duration patience_{};
  Clock::time_point began_;
  std::atomic<Clock::time_point> waiting_since_{not_waiting};
  std::array<char, 4096> buffer_{};
  std::span<char> unread_;
};

}  // namespace rundown::http
