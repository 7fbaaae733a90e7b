rundown_layer(intake rundown_storage rundown_explain rundown_logs Threads::Threads
  PRIVATE nlohmann_json::nlohmann_json OpenSSL::Crypto)
