rundown_layer(logs PUBLIC rundown_model PRIVATE re2::re2 LibArchive::LibArchive)
