# A target of its own, because httplib takes 20 s to compile.
rundown_layer(wire PRIVATE httplib::httplib ZLIB::ZLIB anl)
target_compile_definitions(rundown_wire PRIVATE CPPHTTPLIB_ZLIB_SUPPORT CPPHTTPLIB_LISTEN_BACKLOG=1024)
