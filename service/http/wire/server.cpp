// The only file that knows httplib. It listens, parses and writes; routes, threads and time limits are ours.
#include "service/http/wire/server.hpp"

#include <ranges>

#include <fmt/format.h>
#include <httplib.h>

#include "service/http/wire/connections.hpp"

namespace rundown::http {
namespace {

constexpr std::size_t most_head_bytes = std::size_t{64} * 1024;
constexpr std::size_t least_bytes_to_compress = 1024;

/// httplib's own reading drops a repeated pair, which we refuse.
Fields query_of(std::string_view target) {
  Fields fields;
  const auto mark = target.find('?');
  if (mark == std::string_view::npos) return fields;
  for (const auto piece : std::views::split(target.substr(mark + 1), '&')) {
    const std::string pair(piece.begin(), piece.end());
    if (pair.empty()) continue;
    const auto equals = std::min(pair.find('='), pair.size());
    fields.emplace_back(httplib::decode_query_component(pair.substr(0, equals)),
                        httplib::decode_query_component(pair.substr(std::min(equals + 1, pair.size()))));
  }
  return fields;
}

void copy_reply(Reply reply, httplib::Response& response) {
  response.status = reply.status;
  for (const auto& [name, value] : reply.headers) response.set_header(name, value);
  if (!reply.media_type.empty()) response.set_content(std::move(reply.body), reply.media_type);
}

/// One request and its reply: a Stream to httplib, and a Request to the handler.
class Exchange final : public httplib::Stream, public Request {
 public:
  explicit Exchange(Peer& peer) : peer_(peer) {}

  /// Takes the head, and leaves httplib nothing to act on by itself: no route to match, range to cut, form to parse,
  /// body to unpack or upgrade to offer.
  void take_head(httplib::Request& head) {
    head_ = &head;
    method = head.method;
    path = std::exchange(head.path, "/");
    query = query_of(head.target);
    headers_ = std::exchange(head.headers, {});
    head.ranges.clear();
    for (const auto* name : {"Content-Length", "Transfer-Encoding", "Connection"}) pass_on(name);
    if (!head.has_header("Content-Length") && !head.has_header("Transfer-Encoding")) {
      head.headers.emplace("Content-Length", "0");
    }
  }

  void answer(Handler& handler, const httplib::ContentReader* body, httplib::Response& response) {
    body_ = body;
    auto reply = handler.answer(*this);
    answered_ = true;
    copy_reply(std::move(reply), response);
    if (response.body.size() >= least_bytes_to_compress && !response.has_header("Content-Encoding")) {
      pass_on("Accept-Encoding");
    }
    refused_ = response.status >= 400;
  }

  [[nodiscard]] bool answered() const { return answered_; }
  [[nodiscard]] bool ends_connection() const { return !answered_ || refused_; }

  std::string_view header(std::string_view name) const override {
    const auto found = headers_.find(std::string{name});
    return found == headers_.end() ? std::string_view{} : found->second;
  }

  bool receive(const OnBlock& on_block) override {
    if (body_ == nullptr) return false;
    if (header("Expect") == "100-continue" && !peer_.write("HTTP/1.1 100 Continue\r\n\r\n")) return false;
    return (*body_)([&](const char* bytes, std::size_t size) { return on_block({bytes, size}); });
  }

  ssize_t read(char* into, std::size_t size) override {
    // After the reply, httplib would read a refused body to its end, however long. Failing closes the connection.
    if (answered_) return -1;
    if (head_ == nullptr) head_bytes_ += size;
    if (head_bytes_ > most_head_bytes) return -1;
    return peer_.read({into, size});
  }
  ssize_t write(const char* bytes, std::size_t size) override {
    return peer_.write({bytes, size}) ? static_cast<ssize_t>(size) : -1;
  }
  // `read` and `write` do their own waiting.
  bool is_readable() const override { return true; }
  bool wait_readable() const override { return true; }
  bool wait_writable() const override { return true; }
  void get_remote_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
  void get_local_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
  socket_t socket() const override { return peer_.socket(); }
  time_t duration() const override { return 0; }

 private:
  void pass_on(const std::string& name) {
    const auto [first, last] = headers_.equal_range(name);
    head_->headers.insert(first, last);
  }

  Peer& peer_;
  httplib::Request* head_ = nullptr;
  httplib::Headers headers_;
  const httplib::ContentReader* body_ = nullptr;
  std::size_t head_bytes_ = 0;
  bool answered_ = false;
  bool refused_ = false;
};

/// httplib's callbacks carry no context, but each connection has its own thread.
thread_local Exchange* current_exchange = nullptr;

/// Hands each accepted socket straight to `process_and_close_socket`.
class NoQueue final : public httplib::TaskQueue {
  bool enqueue(std::function<void()> task) override {
    task();
    return true;
  }
  void shutdown() override {}
};

}  // namespace

class Server::Listener final : public httplib::Server {
 public:
  Listener(http::Handler& handler, const std::string& host, int port, std::size_t most_connections)
      : connections_(most_connections, [this](Peer& peer) { converse(peer); }) {
    send_everything_to(handler);
    new_task_queue = [] { return new NoQueue; };
    set_tcp_nodelay(true);
    set_keep_alive_timeout(Peer::idle_limit.count());
    set_payload_max_length(std::numeric_limits<std::size_t>::max());
    // The default is SO_REUSEPORT, under which a second server would silently share the port.
    set_socket_options([](socket_t socket) {
      const int on = 1;
      ::setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
    });
    port_ = port == 0 ? bind_to_any_port(host) : (bind_to_port(host, port) ? port : -1);
    if (port_ < 0) {
      throw std::runtime_error(fmt::format(
          "cannot listen on port {} of {}: it is in use, or the address is not this machine's. Choose another with "
          "--listen",
          port, host));
    }
    accepting_ = std::jthread([this] { listen_after_bind(); });
    wait_until_ready();
  }

  void finish() {
    stop();
    connections_.stop();
    accepting_.join();
  }

  [[nodiscard]] int port() const { return port_; }

 private:
  void send_everything_to(http::Handler& handler) {
    set_pre_routing_handler([&handler](const httplib::Request& head, httplib::Response& response) {
      if (head.method == "POST") return HandlerResponse::Unhandled;
      current_exchange->answer(handler, nullptr, response);
      return HandlerResponse::Handled;
    });
    Post("/", [&handler](const httplib::Request&, httplib::Response& response, const httplib::ContentReader& body) {
      current_exchange->answer(handler, &body, response);
    });
    set_error_handler([&handler](const httplib::Request&, httplib::Response& response) {
      if (current_exchange->answered()) return HandlerResponse::Unhandled;
      copy_reply(handler.refuse_malformed(response.status), response);
      return HandlerResponse::Handled;
    });
  }

  bool process_and_close_socket(socket_t socket) override {
    connections_.admit(socket);
    return true;
  }

  void converse(Peer& peer) {
    for (bool closed = false; !closed && peer.await_request();) {
      Exchange exchange(peer);
      current_exchange = &exchange;
      const auto take_head = std::bind_front(&Exchange::take_head, &exchange);
      const bool replied = process_request(exchange, {}, 0, {}, 0, stopping(), closed, take_head);
      current_exchange = nullptr;
      if (!replied) return;
      closed = closed || exchange.ends_connection() || stopping();
      if (closed) peer.linger();
    }
  }

  [[nodiscard]] bool stopping() const { return svr_sock_ == INVALID_SOCKET; }

  int port_ = 0;
  Connections connections_;
  std::jthread accepting_;
};

Server::Server(Handler& handler, const std::string& host, int port, std::size_t most_connections)
    : listener_(std::make_unique<Listener>(handler, host, port, most_connections)) {}

Server::~Server() { listener_->finish(); }

int Server::port() const { return listener_->port(); }

}  // namespace rundown::http
