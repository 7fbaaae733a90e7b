rundown_layer(reports rundown_intake nlohmann_json::nlohmann_json PRIVATE re2::re2 rundown_stream)
