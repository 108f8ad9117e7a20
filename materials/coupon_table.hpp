#pragma once

#include <filesystem>

#include "materials/setting.hpp"

namespace beadwise {

/// How a coupon was loaded. `shear` acts in the plane that its build orientation implies; the next three name
/// theirs.
enum class Loading : std::uint8_t { tension, compression, bending, shear, shear_12, shear_13, shear_23 };

/// One printed and tested specimen, or the mean of several. Any of its results may be missing.
struct Coupon {
  Setting setting;
  double force = kMissing;  ///< Mean extrusion force.
  double strength = kMissing;
  double modulus = kMissing;
  std::string print;                  ///< Coupons of one setting with the same label were printed together.
  std::string specimen;               ///< The specimen's label within its print.
  std::size_t line = 0;               ///< The line of its row in the table's file.
  std::size_t count = 1;              ///< The number of specimens, if the row is a mean.
  double force_deviation = kMissing;  ///< The standard deviations of those specimens.
  double strength_deviation = kMissing;
  double modulus_deviation = kMissing;
  Loading loading = Loading::tension;
};

struct CouponTable {
  std::string source;
  std::string sha256;
  std::size_t rows = 0;         ///< The number of rows in the file, including those left out.
  std::vector<Coupon> coupons;  ///< Those in tension, to which a model is fitted.
  std::vector<std::pair<std::string, std::string>> columns;  ///< Each field that was found, and its header.
  std::vector<Finding> findings;                             ///< Every row and value left out, and why.
  std::vector<std::string> factors;   ///< The headers of the columns that the user named as extra factors.
  std::vector<std::string> cautions;  ///< Sentences that every card from this table carries.
  std::vector<Coupon> other_tests;    ///< The coupons in compression, shear or bending.
};

/// Generous limits for any printed plastic. A result outside them is a mistake, usually of its unit.
inline constexpr Range kPossibleExtrusionForce{1e-4, 300};
inline constexpr Range kPossibleCouponStrength{1e4, 2e9};
inline constexpr Range kPossibleCouponModulus{1e6, 300e9};

/// Refuses a table without any coupon, and one with an impossible setting or result, such as a strength given
/// in MPa instead of Pa.
void require_possible(const CouponTable& table);

/// Whether `outliers` among `coupons` are too many to dismiss as typing errors: more than one, and over 2%.
/// The share is a chosen threshold: a higher one would discard more coupons that are really weak.
inline bool is_systematic(std::size_t outliers, std::size_t coupons) {
  return outliers > 1 && 50 * outliers > coupons;
}

/// Reads a coupon table whose headers are all recognised without a column mapping. The overload in
/// materials/tables/coupon_file.hpp takes options.
CouponTable read_coupons(const std::filesystem::path& path);

}  // namespace beadwise
