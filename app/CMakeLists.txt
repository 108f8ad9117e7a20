add_executable(beadwise command_line.cpp help.cpp main.cpp)
target_link_libraries(beadwise PRIVATE beadwise::cases Boost::program_options fmt::fmt)
set_target_properties(beadwise PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
beadwise_compile_settings(beadwise)
