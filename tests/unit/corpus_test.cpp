#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>

#include "tests/fuzz/targets.hpp"

namespace beadwise::testing {
namespace {

TEST(Corpus, EachSeedAndEachFindOfTheFuzzerIsReadOrRefused) {
  std::size_t count = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(BEADWISE_CORPUS)) {
    if (!entry.is_regular_file()) continue;
    std::ifstream file(entry.path(), std::ios::binary);
    const std::string bytes(std::istreambuf_iterator<char>(file), {});
    EXPECT_NO_THROW(feed_target(entry.path().parent_path().filename().string(), bytes)) << entry.path();
    ++count;
  }
  EXPECT_GT(count, 20U);
}

}  // namespace
}  // namespace beadwise::testing
