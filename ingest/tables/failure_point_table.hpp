#pragma once

#include <filesystem>
#include <vector>

#include "io/tables/column_table.hpp"
#include "materials/records/failure_points.hpp"

namespace beadwise {

inline constexpr std::size_t kMostFailurePoints = 100'000;

/// Reads a table with one failed specimen in each row. A row gives either stress components in material axes,
/// where an empty cell means zero, or the raster `angle` and `strength` of an off-axis coupon, with a
/// negative strength for compression.
FailurePoints read_failure_points(const std::filesystem::path& path, const TableOptions& options = {});

}  // namespace beadwise
