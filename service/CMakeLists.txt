rundown_add_folders()

add_executable(rundown main.cpp)
target_link_libraries(rundown PRIVATE rundown_cli)
