#include "service/http/replies.hpp"

#include <nlohmann/json.hpp>

namespace rundown::http {
namespace {

std::string_view title_of(int status) {
  switch (status) {
    case 400: return "Bad Request";
    case 401: return "Unauthorized";
    case 403: return "Forbidden";
    case 404: return "Not Found";
    case 405: return "Method Not Allowed";
    case 413: return "Content Too Large";
    case 414: return "URI Too Long";
    case 415: return "Unsupported Media Type";
    case 416: return "Range Not Satisfiable";
    case 503: return "Service Unavailable";
    default: return "Internal Server Error";
  }
}

}  // namespace

Reply reply_json(const nlohmann::ordered_json& body, int status) {
  return {status, "application/json", body.dump(-1, ' ', false, nlohmann::ordered_json::error_handler_t::replace)};
}

Reply reply_error(int status, std::string_view detail, const nlohmann::ordered_json& more) {
  nlohmann::ordered_json body{
      {"type", "about:blank"}, {"title", title_of(status)}, {"status", status}, {"detail", detail}};
  body.update(more);
  auto reply = reply_json(body, status);
  reply.media_type = "application/problem+json";
  return reply;
}

Reply reply_error(int status, std::string_view detail) {
  return reply_error(status, detail, nlohmann::ordered_json::object());
}

int status_for(const Problem& problem) {
  switch (problem.kind) {
    case Problem::Kind::too_large: return 413;
    case Problem::Kind::not_found: return 404;
    default: return 400;
  }
}

Reply reply_problem(const Problem& problem) { return reply_error(status_for(problem), problem.text()); }

Reply reply_no_route() { return reply_error(404, "there is no such route; /api/v1/openapi.json lists them"); }

Reply reply_unavailable(std::string_view detail) { return reply_error(503, detail).with("Retry-After", "5"); }

}  // namespace rundown::http
