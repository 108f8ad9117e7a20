#pragma once

#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include "materials/coupon_table.hpp"
#include "materials/tables/setting_table.hpp"

namespace beadwise {

inline constexpr std::size_t kMostCoupons = 1'000'000;

/// Reads a coupon table, as docs/coupons.md describes. A row with an impossible setting is left out, and an
/// impossible result or sensor value becomes missing; the table's findings list each. Refuses a table in
/// which most rows, or most values of one result, are unusable.
CouponTable read_coupons(const std::filesystem::path& path, SettingOptions options);

/// The fields of a sheet that lists the prints or specimens before they are tested.
enum SheetField : std::uint8_t { kPrintField, kSpecimenField, kWidthField, kThicknessField, kAreaField };
std::span<const ColumnSpec> sheet_columns();
/// The cross-section of a row's specimen: its area, or else its width times its thickness, or else
/// `kMissing`. The table's first fields must be `sheet_columns`.
double section_area(const ColumnTable& table, const RowBlock& block, std::size_t row,
                    std::vector<Finding>& findings);

}  // namespace beadwise
