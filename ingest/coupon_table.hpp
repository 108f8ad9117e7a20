#pragma once

#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include "ingest/setting_table.hpp"

namespace beadwise {

/// One printed and tested specimen, or the mean of several. Any of its results may be missing.
struct Coupon {
  Setting setting;
  double force = kMissing;  ///< Mean extrusion force.
  double strength = kMissing;
  double modulus = kMissing;
  std::string print;     ///< Coupons of one setting with the same label were printed together.
  std::string specimen;  ///< Its label within the print.
  std::size_t line = 0;
  std::size_t count = 1;              ///< Of the specimens behind a mean.
  double force_deviation = kMissing;  ///< The standard deviations of those specimens.
  double strength_deviation = kMissing;
  double modulus_deviation = kMissing;
};

struct CouponTable {
  std::string source;
  std::string sha256;
  std::size_t rows = 0;  ///< In the file, with those left out.
  std::vector<Coupon> coupons;
  std::vector<std::pair<std::string, std::string>> columns;  ///< Each field that was found, and its header.
  std::vector<Finding> findings;                             ///< Every row and value left out, and why.
  std::vector<std::string> factors;                          ///< The headers of the further factors.
  std::vector<std::string> cautions;  ///< Sentences that every card from this table carries.
};

/// Whether so many odd values among the coupons are more than slips of the pen.
inline bool is_repeated(std::size_t odd, std::size_t coupons) { return odd > 1 && 50 * odd > coupons; }

inline constexpr std::size_t kMostCoupons = 1'000'000;

/// A row with an impossible setting is left out, and an impossible result or sensor value is set aside.
CouponTable read_coupons(const std::filesystem::path& path, SettingOptions options = {});

/// The fields of a sheet that lists the prints or specimens before they are tested.
enum SheetField : std::uint8_t { kPrintField, kSpecimenField, kWidthField, kThicknessField, kAreaField };
std::span<const ColumnSpec> sheet_columns();
/// The section that a row states, or `kMissing`.
double section_area(const ColumnTable& table, const RowBlock& block, std::size_t row,
                    std::vector<Finding>& findings);

}  // namespace beadwise
