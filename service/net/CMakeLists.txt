rundown_layer(net PUBLIC rundown_model PRIVATE CURL::libcurl)
target_compile_definitions(rundown_net PRIVATE RUNDOWN_VERSION="${PROJECT_VERSION}")
