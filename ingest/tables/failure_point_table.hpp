#pragma once

#include <filesystem>
#include <vector>

#include "io/tables/column_table.hpp"
#include "materials/records/failure_points.hpp"

namespace beadwise {

inline constexpr std::size_t kMostFailurePoints = 100'000;

/// A row gives components, of which an empty one is zero. Or it gives the raster `angle` and `strength` of an
/// off-axis coupon, negative in compression.
FailurePoints read_failure_points(const std::filesystem::path& path, const TableOptions& options = {});

}  // namespace beadwise
