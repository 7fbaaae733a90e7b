rundown_layer(storage rundown_model PRIVATE PostgreSQL::PostgreSQL re2::re2 SQLiteCpp SQLite3::SQLite3 zstd::libzstd_shared)
file(GLOB migrations CONFIGURE_DEPENDS migrations/*.sql)
rundown_embed(rundown_storage migrations ${migrations})
