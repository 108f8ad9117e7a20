#pragma once

#include <filesystem>

#include "materials/setting.hpp"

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

/// What no coupon of a printed plastic goes beyond.
inline constexpr Range kPossibleExtrusionForce{1e-4, 300};
inline constexpr Range kPossibleCouponStrength{1e4, 2e9};
inline constexpr Range kPossibleCouponModulus{1e6, 300e9};

/// Refuses a table without coupons, and one with an impossible setting or result, such as a strength in MPa
/// and not in Pa.
void require_possible(const CouponTable& table);

/// Whether so many odd values among the coupons are more than slips of the pen.
inline bool is_repeated(std::size_t odd, std::size_t coupons) { return odd > 1 && 50 * odd > coupons; }

/// Reads a table whose headers need no column map. materials/tables/coupon_file.hpp has the rules, and the
/// options.
CouponTable read_coupons(const std::filesystem::path& path);

}  // namespace beadwise
