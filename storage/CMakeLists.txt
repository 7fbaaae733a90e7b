rundown_layer(storage rundown_model PRIVATE SQLiteCpp SQLite3::SQLite3 zstd::libzstd_shared)
file(GLOB migrations CONFIGURE_DEPENDS migrations/*.sql)
rundown_embed(rundown_storage migrations ${migrations})
