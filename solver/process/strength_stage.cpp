#include "materials/assumptions.hpp"
#include "solver/process/bead_bond.hpp"
#include "solver/process/differentiate.hpp"
#include "solver/process/stage.hpp"

namespace beadwise {
namespace {

// clang-format off
enum Index : std::uint8_t {
  kBeadStrength, kPacking, kPaceLoss, kSensorWeight, kStarvedVoids, kTallLoss,
  kBondRatio, kCorner, kEdgeShare, kHealingTime, kShearRatio, kRounding, kFillScatter,
  kUprightRatio, kShell, kCount,
};
// clang-format on

std::vector<Constant> constants(const Polymer& polymer) {
  using enum Scale;
  constexpr Dimension kRatio = Dimension::ratio;
  // clang-format off
  return {
      {"bead_strength", Dimension::stress, logarithmic, polymer.strength, 0.3, {1e5, 3e9}, "of void-free, flat beads"},
      {"packing", kRatio, logarithmic, 1, 0.04, {0.5, 1.5}, "share of the volume filled at a speed ratio of 1"},
      {"pace_loss", kRatio, linear, 0.5, 0.25, {0, 1}, "share of the slowing at turns that thins the beads"},
      {"sensor_weight", kRatio, linear, 0.7, 0.25, {0, 1}, "weight of the measured speed ratio against the modelled"},
      {"starved_voids", kRatio, logarithmic, 0.4, 0.3, {0.1, 2}, "void fraction at which beads break up"},
      {"tall_bead_loss", kRatio, logarithmic, 0.15, 1, {1e-4, 5}, "loss of strength by a bead as tall as it is wide"},
      {"bond_ratio", kRatio, logarithmic, 0.75, 0.3, {0.02, 1.5}, "strength of a full, healed weld over the bead's"},
      {"corner_factor", kRatio, logarithmic, 0.7, 0.5, {0.02, 5}, "share of the voids' effect on bead contact"},
      {"edge_share", kRatio, logarithmic, 0.2, 0.5, {0.005, 1}, "transverse strength left with no contact"},
      {"healing_time", Dimension::time, logarithmic, polymer.healing_time, 2, {1e-8, 1e6}, "reptation time of the melt"},
      {"shear_ratio", kRatio, logarithmic, 0.6, 0.25, {0.2, 1.5}, "shear over transverse strength"},
      {"corner_height_exponent", kRatio, linear, 0.5, 0.3, {0, 1}, "0 if voids scale with the layer, 1 if with the bead's width alone"},
      {"fill_scatter", kRatio, logarithmic, 0.06, 0.7, {0.002, 0.5}, "local variation of the fill, as from the filament's diameter"},
      {"upright_ratio", kRatio, logarithmic, kAssumedUprightRatio, 0.8, {0.01, 1.5}, "strength between layers over the lower within them"},
      {"shell_share", kRatio, logarithmic, 0.25, 0.7, {0.01, 1}, "share of a coupon's strength left with no infill"},
  };
  // clang-format on
}

/// The head's slowing at turns lowers the speed ratio, but thins the beads only as far as the flow lags it.
template <class T>
T voids(const T* k, const Operation& operation) {
  using std::exp;
  constexpr double kFullest = 1.05;  // More than was commanded is a fault of the encoder, not more plastic.
  const double measured = std::min(operation.speed_ratio, std::max(kFullest, operation.expected_ratio));
  const T ratio = operation.expected_ratio + k[kSensorWeight] * (measured - operation.expected_ratio);
  return void_fraction(k[kPacking] * ratio * exp((k[kPaceLoss] - 1.0) * std::log(operation.pace)),
                       k[kFillScatter]);
}

template <class T>
T strength(const T* k, const Operation& operation) {
  using std::exp;
  constexpr double kUsualLayer = 0.2 * kMillimetre;
  const double tallness = operation.setting.layer_height / operation.setting.width();
  const T p = voids(k, operation);
  const T starving = p / k[kStarvedVoids];
  const T bead = k[kBeadStrength] * (operation.polymer->strength / operation.reference->strength);
  const T section = sparse_share(operation.setting, k[kShell]) * bead * (1.0 - p) /
                    (1.0 + starving * starving * starving * starving);

  const T along = section / (1.0 + k[kTallLoss] * (tallness * tallness));
  const T flatness = exp(k[kRounding] * std::log(operation.setting.layer_height / kUsualLayer)) / tallness;
  const T welded = contact_fraction(p, flatness, k[kCorner]) *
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
    0.06};

}  // namespace beadwise
