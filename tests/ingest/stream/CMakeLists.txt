rundown_test(stream rundown_stream ZLIB::ZLIB rapidcheck)
