#include "materials/coupon_tests.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "core/text.hpp"
#include "materials/layup.hpp"

namespace beadwise {
namespace {

/// Parts of words, without accents, and the numbers of standards. A caret marks the start of the cell. The
/// first entry that a cell holds decides among the shears.
constexpr std::array<Choice<Loading>, 7> kSpellings{{
    {"s23|shear23", Loading::shear_23},
    {"s13|shear13|interlayershear|interlaminar|ilss|shortbeam|d2344|14130", Loading::shear_13},
    {"s12|shear12|inplaneshear|d3518", Loading::shear_12},
    {"shear|torsion|iosipescu|scher|schub|cisaill|cizall|d5379|d7078|d732", Loading::shear},
    {"compr|crush|druck|d695|iso604", Loading::compression},
    {"bend|flex|bieg|3pb|4pb|3point|4point|threepoint|fourpoint|d790|iso178", Loading::bending},
    {"^tens|tensile|tension|^pull|^zug|tracti|traccion|trazione|d638|d3039|iso527", Loading::tension},
}};

}  // namespace

std::optional<Loading> find_loading(std::string_view cell) {
  std::string key = fold(to_ascii(cell));
  std::erase_if(key, [](unsigned char c) { return std::isalnum(c) == 0; });
  const auto is_in_key = [&](std::string_view spellings) {
    return std::ranges::any_of(split(spellings, '|'), [&](const std::string& spelling) {
      return spelling.starts_with('^') ? key.starts_with(spelling.substr(1))
                                       : key.find(spelling) != std::string::npos;
    });
  };
  if (key.starts_with("extens")) return std::nullopt;
  // These give no static strength, whatever their loading.
  if (is_in_key("creep|fatigue|impact|cyclic|relax")) return std::nullopt;
  if (key == "comp") return Loading::compression;
  std::optional<Loading> found;
  for (const auto& [spellings, loading] : kSpellings) {
    if (!is_in_key(spellings)) continue;
    if (found && *found < Loading::shear) return std::nullopt;
    found = found.value_or(loading);
  }
  return found;
}

Property strength_tested_by(const Coupon& coupon) {
  using enum Property;
  const Setting& setting = coupon.setting;
  const Trait* layup = setting.trait(kLayupTrait);
  const bool is_across = !setting.upright && !is_known(layup_angle(setting)) && setting.angle >= 80 * kDegree;
  switch (coupon.loading) {
    case Loading::tension:
    case Loading::bending:
      return setting.upright ? Zt : is_across ? Yt : Xt;
    case Loading::compression:
      return setting.upright ? Zc : is_across ? Yc : Xc;
    case Loading::shear:
      return setting.upright || (layup != nullptr && layup->text == "on edge") ? S13 : S12;
    default:
      return coupon.loading == Loading::shear_12 ? S12 : coupon.loading == Loading::shear_13 ? S13 : S23;
  }
}

Sample sample_of(std::span<const Coupon> coupons, double Coupon::*value, double Coupon::*deviation) {
  Sample sample{0, kMissing, 0};
  std::set<std::string> prints;
  double squares = 0;
  double freedom = -1;
  for (const Coupon& coupon : coupons) {
    if (!is_known(coupon.*value)) continue;
    // Welford's update, for a row that may be the mean of several specimens.
    const auto count = static_cast<double>(coupon.count);
    sample.count += coupon.count;
    const double share = count / static_cast<double>(sample.count);
    const double step = coupon.*value - sample.mean;
    sample.mean += step * share;
    squares += step * step * count * (1 - share) + std::fmax((count - 1) * std::pow(coupon.*deviation, 2), 0);
    freedom += is_known(coupon.*deviation) ? count : 1;
    prints.insert(coupon.print);
  }
  if (sample.count == 0) return {};
  // Specimens behind a mean without a deviation say nothing of the scatter, so they count as one.
  sample.count = static_cast<std::size_t>(freedom) + 1;
  sample.deviation = freedom > 0 ? std::sqrt(squares / freedom) : kMissing;
  sample.prints = prints.size();
  return sample;
}

ValueStatistics strength_statistics(std::span<const Coupon> coupons) {
  const ValueStatistics measured = statistics_of(sample_of(coupons), strength_tested_by(coupons.front()));
  const Ratio& bending = spool_library().bending_over_tension;
  return coupons.front().loading == Loading::bending
             ? measured.times(1 / bending.estimate, bending.uncertainty)
             : measured;
}

}  // namespace beadwise
