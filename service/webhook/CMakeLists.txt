rundown_layer(webhook rundown_intake PRIVATE rundown_stream CURL::libcurl OpenSSL::Crypto spdlog::spdlog)
