#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "io/node.hpp"
#include "learn/model/factors.hpp"
#include "materials/coupon_table.hpp"

namespace beadwise {

/// The values that one `Trait` takes among the coupons. It is numeric, such as a fan speed, or else
/// categorical, such as a pattern.
struct TraitAxis {
  std::string name;
  /// Categorical: every level, in rising order of median strength. Numeric: the lowest and the highest value.
  std::vector<Trait> levels;
  bool numeric = false;

  /// Whether the levels are a sample of a larger population, as printers are, so a prediction need not name
  /// one.
  [[nodiscard]] bool is_sample() const { return is_sample_trait(name); }
  [[nodiscard]] bool varies() const { return levels.front().key != levels.back().key; }
  /// Numeric: the setting's number, or the middle of the range if it has none. Categorical: the index of its
  /// level, or -1 for a level that no coupon had.
  [[nodiscard]] double value(const Setting& setting) const;
};

/// Which settings and traits a model's coupons share, vary or leave unstated. It completes the setting of a
/// prediction from them, and turns traits into inputs of the residual.
class SettingSpace {
 public:
  SettingSpace() = default;
  /// Changes the table: a coupon that lacks a basic setting gets a typical value. A setting that no coupon
  /// states is added to the findings.
  explicit SettingSpace(CouponTable& table);
  explicit SettingSpace(const Node& table);
  [[nodiscard]] Node to_node() const;

  [[nodiscard]] const std::vector<TraitAxis>& axes() const { return axes_; }
  /// Null if no coupon has this trait.
  [[nodiscard]] const TraitAxis* axis(std::string_view name) const;
  /// The headers of the table's further columns that were read as factors.
  [[nodiscard]] const std::vector<std::string>& further_headers() const { return headers_; }
  /// The settings that no coupon states, such as "nozzle".
  [[nodiscard]] const std::vector<std::string>& unstated() const { return unstated_; }
  [[nodiscard]] bool states_angle() const;
  /// The settings and traits that a prediction must be given, as the coupons differ in them.
  [[nodiscard]] std::vector<std::string> needed() const;

  /// Fills in what all coupons had in common. Returns why the setting cannot be predicted, or an empty
  /// string.
  [[nodiscard]] std::string complete(Setting& setting) const;

  /// Appends the inputs of the residual. The last `label_count()` are categorical: only their equality
  /// counts.
  void add_features(const Setting& setting, std::vector<double>& features) const;
  [[nodiscard]] std::size_t label_count() const;
  /// How far the traits lie outside the coupons', on the scale of `CalibratedRange::distance`. A phrase for
  /// each trait outside is appended to `reasons`.
  double distance(const Setting& setting, std::vector<std::string>* reasons = nullptr) const;

  /// The built-in factors, and one for each trait that varies. They live as long as any copy of this space.
  [[nodiscard]] std::span<const Factor> factors() const { return factors_ ? *factors_ : built_in_factors(); }

 private:
  void make_factors();

  Setting common_{.angle = kMissing,
                  .infill = 1};  ///< The values that all coupons share; others are missing.
  bool has_upright_ = false;
  std::vector<std::string> unstated_;
  std::vector<std::string> headers_;
  std::vector<TraitAxis> axes_;
  std::shared_ptr<const std::vector<Factor>> factors_;
};

}  // namespace beadwise
