#pragma once

#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include "materials/coupon_table.hpp"
#include "materials/tables/setting_table.hpp"

namespace beadwise {

inline constexpr std::size_t kMostCoupons = 1'000'000;

/// A row with an impossible setting is left out, and an impossible result or sensor value is set aside.
CouponTable read_coupons(const std::filesystem::path& path, SettingOptions options);

/// The fields of a sheet that lists the prints or specimens before they are tested.
enum SheetField : std::uint8_t { kPrintField, kSpecimenField, kWidthField, kThicknessField, kAreaField };
std::span<const ColumnSpec> sheet_columns();
/// The section that a row states, or `kMissing`.
double section_area(const ColumnTable& table, const RowBlock& block, std::size_t row,
                    std::vector<Finding>& findings);

}  // namespace beadwise
