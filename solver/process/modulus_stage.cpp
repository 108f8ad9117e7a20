#include "solver/process/bead_bond.hpp"
#include "solver/process/differentiate.hpp"
#include "solver/process/stage.hpp"

namespace beadwise {
namespace {

/// The position of each constant in `constants()`, and in the array `k` of their values.
enum Index : std::uint8_t { kBeadModulus, kVoidLoss, kTransverse, kShear, kUpright, kShell, kCount };

std::vector<Constant> constants(const Polymer& polymer) {
  using enum Scale;
  // clang-format off
  return {
      {"bead_modulus", Dimension::stress, logarithmic, polymer.modulus, 0.3, {1e6, 3e11},
       "modulus of void-free beads"},
      {"void_softening", Dimension::ratio, linear, 0.7, 0.3, {0, 1}, "c in E2 = E (1 - c sqrt(voids))"},
      {"transverse_factor", Dimension::ratio, logarithmic, 1, 0.15, {0.02, 2}, "E2 over E1 without voids"},
      {"shear_factor", Dimension::ratio, logarithmic, 1, 0.2, {0.1, 2}, "G12 over Huber's estimate"},
      {"upright_factor", Dimension::ratio, logarithmic, 0.9, 0.2, {0.02, 2}, "E3 over E2"},
      {"shell_stiffness", Dimension::ratio, logarithmic, 0.25, 0.7, {0.01, 1},
       "share of a coupon's modulus left with no infill"},
  };
  // clang-format on
}

/// Young's modulus of a coupon in the direction of its load; see "Strength and stiffness" in docs/theory.md.
template <class T>
T modulus(const T* k, const Operation& operation) {
  using std::sqrt;
  const double poisson = operation.polymer->poisson_ratio;
  const T bead = sparse_share(operation.setting, k[kShell]) * k[kBeadModulus] *
                 (operation.polymer->modulus / operation.reference->modulus);
  const T along = bead * (1 - operation.voids);
  const T across = bead * k[kTransverse] * (1.0 - k[kVoidLoss] * std::sqrt(operation.voids));
  if (operation.setting.upright) return k[kUpright] * across;
  // Huber's estimate of G12, times a calibrated factor.
  const T shear = k[kShear] * sqrt(along * across) / (2.0 * (1.0 + poisson * sqrt(across / along)));
  return off_axis_modulus(along, across, shear, T(poisson), operation.setting.across());
}

}  // namespace

const Stage kModulusStage{
    constants,
    [](const Polymer& polymer) {
      return Link{Link::Kind::logarithm, polymer.modulus};
    },
    [](std::span<const double> values, const Operation& operation, std::span<double> gradient) {
      return differentiate<kCount>(values, gradient, [&](const auto* k) { return modulus(k, operation); });
    },
    /*scatter=*/0.08};

}  // namespace beadwise
