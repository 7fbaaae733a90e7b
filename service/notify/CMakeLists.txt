rundown_layer(notify rundown_reports PRIVATE rundown_net nlohmann_json::nlohmann_json spdlog::spdlog)
