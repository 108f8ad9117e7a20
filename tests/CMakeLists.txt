find_package(GTest 1.12 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS support/*.cpp unit/*_test.cpp verification/*_test.cpp)
add_executable(beadwise_tests ${sources} fuzz/targets.cpp)
target_compile_definitions(beadwise_tests PRIVATE BEADWISE_CORPUS="${CMAKE_CURRENT_SOURCE_DIR}/fuzz/corpus")
target_link_libraries(beadwise_tests PRIVATE beadwise::cases Boost::headers GTest::gmock_main)
beadwise_compile_settings(beadwise_tests)
# The tests are slow to optimise and quick to run.
target_compile_options(beadwise_tests PRIVATE -O0)

find_package(benchmark REQUIRED)
add_executable(beadwise_benchmarks benchmarks/kernels.cpp benchmarks/learning.cpp)
target_link_libraries(beadwise_benchmarks PRIVATE beadwise::cases benchmark::benchmark_main OpenMP::OpenMP_CXX)
beadwise_compile_settings(beadwise_benchmarks)

add_library(beadwise_fuzz_main OBJECT fuzz/main.cpp)
add_executable(beadwise_example ../cases/examples/library/example.cpp)
add_executable(beadwise_breaking_load ../cases/examples/library/breaking_load.cpp)
foreach(target IN ITEMS beadwise_fuzz_main beadwise_example beadwise_breaking_load)
  target_link_libraries(${target} PRIVATE beadwise::beadwise)
  beadwise_compile_settings(${target})
endforeach()
if(BEADWISE_FUZZ)
  add_executable(beadwise_fuzz fuzz/targets.cpp)
  target_link_libraries(beadwise_fuzz PRIVATE beadwise_fuzz_main beadwise::beadwise -fsanitize=fuzzer)
endif()

include(GoogleTest)
gtest_discover_tests(beadwise_tests DISCOVERY_TIMEOUT 60)
