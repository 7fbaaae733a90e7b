rundown_layer(metrics rundown_intake PRIVATE prometheus-cpp::core spdlog::spdlog)
