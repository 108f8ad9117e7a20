find_package(GTest 1.12 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS support/*.cpp unit/*_test.cpp verification/*_test.cpp)
add_executable(beadwise_tests ${sources})
target_link_libraries(beadwise_tests PRIVATE beadwise::cases Boost::headers GTest::gmock_main)
beadwise_compile_settings(beadwise_tests)
# The tests are slow to optimise and quick to run.
target_compile_options(beadwise_tests PRIVATE -O0)

find_package(benchmark REQUIRED)
add_executable(beadwise_benchmarks benchmarks/kernels.cpp benchmarks/learning.cpp)
target_link_libraries(beadwise_benchmarks PRIVATE beadwise::cases benchmark::benchmark_main OpenMP::OpenMP_CXX)
beadwise_compile_settings(beadwise_benchmarks)

include(GoogleTest)
gtest_discover_tests(beadwise_tests DISCOVERY_TIMEOUT 60)
