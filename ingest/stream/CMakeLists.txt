rundown_layer(stream PUBLIC rundown_json PRIVATE rundown_gitea rundown_logs ZLIB::ZLIB Iconv::Iconv)
