#include "solver/process/bead_bond.hpp"
#include "solver/process/differentiate.hpp"
#include "solver/process/stage.hpp"

namespace beadwise {
namespace {

/// The position of each constant in `constants()`, and in the array `k` of their values.
// clang-format off
enum Index : std::uint8_t {
  kBeadStrength, kPacking, kTurnThinning, kSensorWeight, kStarvedVoids, kTallLoss,
  kBondRatio, kCorner, kEdgeShare, kHealingTime, kShearRatio, kCornerHeightExponent, kFillScatter,
  kUprightRatio, kShell, kCount,
};
// clang-format on

/// The tenth percentile of upright over in-plane strength in 30 spools tested by J. Carter.
constexpr double kUprightRatioPrior = 0.18;

std::vector<Constant> constants(const Polymer& polymer) {
  using enum Scale;
  constexpr Dimension kRatio = Dimension::ratio;
  // clang-format off
  return {
      {"bead_strength", Dimension::stress, logarithmic, polymer.strength, 0.3, {1e5, 3e9},
       "strength of void-free, flat beads"},
      {"packing", kRatio, logarithmic, 1, 0.04, {0.5, 1.5},
       "share of the volume filled at a speed ratio of 1"},
      {"pace_loss", kRatio, linear, 0.5, 0.25, {0, 1}, "share of the slowing at turns that thins the beads"},
      {"sensor_weight", kRatio, linear, 0.7, 0.25, {0, 1},
       "weight of the measured speed ratio against the predicted one"},
      {"starved_voids", kRatio, logarithmic, 0.4, 0.3, {0.1, 2}, "void fraction at which beads break up"},
      {"tall_bead_loss", kRatio, logarithmic, 0.15, 1, {1e-4, 5},
       "loss of strength by a bead as tall as it is wide"},
      {"bond_ratio", kRatio, logarithmic, 0.75, 0.3, {0.02, 1.5},
       "strength of a full, healed weld over that of the bead"},
      {"corner_factor", kRatio, logarithmic, 0.7, 0.5, {0.02, 5},
       "factor on the loss of contact between beads that voids cause"},
      {"edge_share", kRatio, logarithmic, 0.2, 0.5, {0.005, 1},
       "share of the transverse strength left with no contact between beads"},
      {"healing_time", Dimension::time, logarithmic, polymer.healing_time, 2, {1e-8, 1e6},
       "reptation time of the melt"},
      {"shear_ratio", kRatio, logarithmic, 0.6, 0.25, {0.2, 1.5}, "shear over transverse strength"},
      {"corner_height_exponent", kRatio, linear, 0.5, 0.3, {0, 1},
       "0 if voids scale with the layer, 1 if with the bead's width alone"},
      {"fill_scatter", kRatio, logarithmic, 0.06, 0.7, {0.002, 0.5},
       "local variation of the fill, as from the filament's diameter"},
      {"upright_ratio", kRatio, logarithmic, kUprightRatioPrior, 0.8, {0.01, 1.5},
       "strength between layers over the lower strength within a layer"},
      {"shell_share", kRatio, logarithmic, 0.25, 0.7, {0.01, 1},
       "share of a coupon's strength left with no infill"},
  };
  // clang-format on
}

/// The void fraction. The head's slowing at turns lowers the speed ratio, but the filament slows with the
/// head, so only the share `k[kTurnThinning]` of that loss thins the beads.
template <class T>
T voids(const T* k, const Operation& operation) {
  using std::exp;
  // A measured speed ratio above this chosen limit is taken as an error of the encoder, not as more plastic.
  constexpr double kHighestCredibleRatio = 1.05;
  const double measured =
      std::min(operation.speed_ratio, std::max(kHighestCredibleRatio, operation.expected_ratio));
  const T ratio = operation.expected_ratio + k[kSensorWeight] * (measured - operation.expected_ratio);
  return void_fraction(
      k[kPacking] * ratio * exp((k[kTurnThinning] - 1.0) * std::log(operation.mean_speed_fraction)),
      k[kFillScatter]);
}

/// The tensile strength of a coupon in the direction of its load; see "Strength and stiffness" in
/// docs/theory.md.
template <class T>
T strength(const T* k, const Operation& operation) {
  using std::exp;
  // The layer height at which `k[kCornerHeightExponent]` has no effect.
  constexpr double kReferenceLayerHeight = 0.2 * kMillimetre;
  const double height_over_width = operation.setting.layer_height / operation.setting.width();
  const T porosity = voids(k, operation);
  const T starvation = porosity / k[kStarvedVoids];
  const T bead = k[kBeadStrength] * (operation.polymer->strength / operation.reference->strength);
  const T section = sparse_share(operation.setting, k[kShell]) * bead * (1.0 - porosity) /
                    (1.0 + starvation * starvation * starvation * starvation);

  const T along = section / (1.0 + k[kTallLoss] * (height_over_width * height_over_width));
  const T effective_width_over_height =
      exp(k[kCornerHeightExponent] * std::log(operation.setting.layer_height / kReferenceLayerHeight)) /
      height_over_width;
  const T welded = contact_fraction(porosity, effective_width_over_height, k[kCorner]) *
                   healed_fraction(operation.weld_time * operation.reference->healing_time /
                                       operation.polymer->healing_time,
                                   k[kHealingTime]);
  const T across = section * k[kBondRatio] * (k[kEdgeShare] + (1.0 - k[kEdgeShare]) * welded);
  const T weaker = across < along ? across : along;
  if (operation.setting.upright) return k[kUprightRatio] * weaker;
  // Hill's criterion has no solution once the shear strength is far above the strength along the beads.
  const T shear = k[kShearRatio] * weaker;
  return off_axis_strength(along, across, shear, operation.setting.across());
}

}  // namespace

double voids_of(std::span<const double> strength_constants, const Operation& operation) {
  return voids(strength_constants.data(), operation);
}

const Stage kStrengthStage{
    constants,
    [](const Polymer& polymer) {
      return Link{Link::Kind::soft_linear, polymer.strength};
    },
    [](std::span<const double> values, const Operation& operation, std::span<double> gradient) {
      return differentiate<kCount>(values, gradient, [&](const auto* k) { return strength(k, operation); });
    },
    /*scatter=*/0.06};

}  // namespace beadwise
