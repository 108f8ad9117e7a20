#pragma once

#include <filesystem>
#include <vector>

#include "ingest/column_table.hpp"
#include "ingest/stress.hpp"

namespace beadwise {

/// Stress states at which specimens broke, in material axes.
struct FailurePoints {
  std::string source;
  std::vector<Stress> stresses;
  std::vector<std::size_t> lines;
  std::vector<Finding> findings;
};

inline constexpr std::size_t kMostFailurePoints = 100'000;

/// A row gives components, of which an empty one is zero. Or it gives the raster `angle` and `strength` of an
/// off-axis coupon, negative in compression.
FailurePoints read_failure_points(const std::filesystem::path& path, const TableOptions& options = {});

}  // namespace beadwise
