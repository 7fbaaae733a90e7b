find_program(NODE node REQUIRED)

# vite.config.ts fixes these names, and writes a gzipped twin of each.
set(dist ${CMAKE_CURRENT_BINARY_DIR}/dist)
set(files index.html app.js app.css icon.svg)
list(TRANSFORM files PREPEND ${dist}/)
list(TRANSFORM files APPEND .gz OUTPUT_VARIABLE twins)

file(GLOB_RECURSE inputs CONFIGURE_DEPENDS src/*)
add_custom_command(
  OUTPUT ${files} ${twins}
  COMMAND ${NODE} node_modules/vite/bin/vite.js build --outDir ${dist} --emptyOutDir --logLevel warn
  DEPENDS ${inputs} index.html vite.config.ts tsconfig.json package-lock.json
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  COMMENT "Bundling the dashboard"
  VERBATIM)

rundown_layer(web)
rundown_embed(rundown_web dashboard ${files} ${twins})
