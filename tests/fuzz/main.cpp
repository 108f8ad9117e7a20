#include <cstdint>
#include <cstdlib>

#include "tests/fuzz/targets.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const char* const target = std::getenv("BEADWISE_FUZZ_TARGET");
  beadwise::testing::feed_target(target != nullptr ? target : "tables",
                                 {reinterpret_cast<const char*>(data), size});
  return 0;
}
