#include "service/http/logging.hpp"

#include <algorithm>
#include <array>

#include <fmt/chrono.h>
#include <nlohmann/json.hpp>
#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>

#include "ingest/model/text.hpp"

namespace rundown::http {
namespace {

class LineFormatter final : public spdlog::formatter {
 public:
  explicit LineFormatter(bool as_json) : as_json_(as_json) {}

  void format(const spdlog::details::log_msg& entry, spdlog::memory_buf_t& line) override {
    const auto time = fmt::format("{:%FT%T}Z", std::chrono::floor<std::chrono::milliseconds>(entry.time));
    const auto level = fmt::to_string(spdlog::level::to_string_view(entry.level));
    const std::string_view message(entry.payload.data(), entry.payload.size());
    if (as_json_) {
      const nlohmann::ordered_json object{{"time", time}, {"level", level}, {"message", message}};
      line.append(object.dump(-1, ' ', true, nlohmann::ordered_json::error_handler_t::replace) + '\n');
    } else {
      const auto quoted = fmt::format("{:?}", message);
      line.append(fmt::format("{} {:7} {}\n", time, level, std::string_view{quoted}.substr(1, quoted.size() - 2)));
    }
  }

  [[nodiscard]] std::unique_ptr<formatter> clone() const override { return std::make_unique<LineFormatter>(as_json_); }

 private:
  bool as_json_;
};

}  // namespace

Result<void> start_logging(std::string_view format, std::string_view level) {
  constexpr auto formats = std::to_array<std::string_view>({"text", "json"});
  constexpr auto levels = std::to_array<std::string_view>({"debug", "info", "warning", "error"});
  const auto format_name = lower_case(format);
  const auto level_name = lower_case(level);
  if (!std::ranges::contains(formats, format_name)) return invalid(suggest(format_name, formats), "--log-format");
  if (!std::ranges::contains(levels, level_name) && level_name != "warn") {
    return invalid(suggest(level_name, levels), "--log-level");
  }

  auto logger = std::make_shared<spdlog::logger>("rundown", std::make_shared<spdlog::sinks::stderr_sink_mt>());
  logger->set_formatter(std::make_unique<LineFormatter>(format_name == "json"));
  logger->set_level(spdlog::level::from_str(level_name));
  spdlog::set_default_logger(std::move(logger));
  return {};
}

}  // namespace rundown::http
