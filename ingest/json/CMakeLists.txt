rundown_layer(json PUBLIC rundown_model PRIVATE simdjson::simdjson nlohmann_json::nlohmann_json)
