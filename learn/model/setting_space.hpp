#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "io/node.hpp"
#include "learn/model/factors.hpp"
#include "materials/coupon_table.hpp"

namespace beadwise {

/// A trait of the coupons, with its levels or its range.
struct TraitAxis {
  std::string name;
  std::vector<Trait> levels;  ///< Weakest first. Of an amount, its two ends.
  bool amount = false;

  [[nodiscard]] bool is_sample() const { return is_sample_trait(name); }
  [[nodiscard]] bool varies() const { return levels.front().key != levels.back().key; }
  /// An amount, or the place among the levels. A level that no coupon had is at -1.
  [[nodiscard]] double value(const Setting& setting) const;
};

/// What the coupons of a model state besides the settings that the physics needs, and what they leave out.
class SettingSpace {
 public:
  SettingSpace() = default;
  /// Also gives each coupon the usual value of a setting that the table does not state, and reports that.
  explicit SettingSpace(CouponTable& table);
  explicit SettingSpace(const Node& table);
  [[nodiscard]] Node to_node() const;

  [[nodiscard]] const std::vector<TraitAxis>& axes() const { return axes_; }
  [[nodiscard]] const TraitAxis* axis(std::string_view name) const;
  [[nodiscard]] const std::vector<std::string>& further_headers() const { return headers_; }
  /// The settings that no coupon states, such as "nozzle".
  [[nodiscard]] const std::vector<std::string>& unstated() const { return unstated_; }
  [[nodiscard]] bool states_angle() const;
  /// The settings and traits that a prediction must be given, as the coupons differ in them.
  [[nodiscard]] std::vector<std::string> needed() const;

  /// Fills in what all coupons had in common. Returns why the setting cannot be predicted, if it cannot.
  [[nodiscard]] std::string complete(Setting& setting) const;

  /// Appends the inputs of the residual. The last `label_count` are levels, which are only equal or not.
  void add_features(const Setting& setting, std::vector<double>& features) const;
  [[nodiscard]] std::size_t label_count() const;
  /// How far the traits lie outside the coupons', as `CalibratedRange::distance`, and in `reasons` why.
  double distance(const Setting& setting, std::vector<std::string>* reasons = nullptr) const;

  /// The built-in factors, and one for each trait that varies. They live as long as any copy of this space.
  [[nodiscard]] std::span<const Factor> factors() const { return factors_ ? *factors_ : built_in_factors(); }

 private:
  void make_factors();

  Setting common_{.angle = kMissing, .infill = 1};  ///< Missing where the coupons differ.
  bool has_upright_ = false;
  std::vector<std::string> unstated_;
  std::vector<std::string> headers_;
  std::vector<TraitAxis> axes_;
  std::shared_ptr<const std::vector<Factor>> factors_;
};

}  // namespace beadwise
