#pragma once

#include <array>
#include <cstddef>

#include "envelope/criteria/criterion.hpp"

namespace beadwise {

/// The normal components of the planes 12, 23 and 13. The shear of plane p is component 3 + p.
inline constexpr std::array<std::array<std::size_t, 2>, 3> kPlaneAxes{{{0, 1}, {1, 2}, {0, 2}}};

/// The constants of a criterion of Gol'denblat and Kopnov's form, in SI. With t = |s_ij| the shear of plane
/// ij:
///   f = sum Fii s_i + sqrt(sum Fiiii s_i^2 + sum over planes of
///                          (Fijij t^2 + 2 Fiijj s_i s_j + 2 Fiiij s_i t + 2 Fjjij s_j t))
struct StrengthTensor {
  struct Plane {
    double shear = 0;  ///< Fijij.
    /// Fiijj. Where it is not known, the end of this range that is worse at the stress in hand applies.
    Range coupling{0, 0};
    std::array<double, 2> shear_coupling{};  ///< Fiiij and Fjjij.
  };

  std::array<double, 3> linear{};  ///< Fii.
  std::array<double, 3> normal{};  ///< Fiiii.
  std::array<Plane, 3> planes{};
};

/// The terms that the nine strengths fix, with no interaction.
StrengthTensor uncoupled_tensor(const Card& card);

/// Fiijj of a plane for the normalised Tsai-Wu coupling f* = F12 / sqrt(F11 F22).
double coupling_from_tsai_wu(const StrengthTensor& tensor, std::size_t plane, double normalised);
/// The inverse of `coupling_from_tsai_wu`.
double tsai_wu_from_coupling(const StrengthTensor& tensor, std::size_t plane, double coupling);

/// Fiiij of a plane's first or second axis, normalised as f* is.
double shear_correlation(const StrengthTensor& tensor, std::size_t plane, std::size_t side);
/// The slope mu that gives that correlation.
double slope_from_correlation(const StrengthTensor& tensor, std::size_t plane, std::size_t side,
                              double correlation);

class TensorCriterion final : public Criterion {
 public:
  /// The tensor must be closed: see `open_direction`.
  TensorCriterion(Card card, const StrengthTensor& tensor) : Criterion(std::move(card)), tensor_(tensor) {}

  void evaluate(std::span<const Stress> stresses, std::span<double> indices) const override;
  [[nodiscard]] const StrengthTensor& tensor() const { return tensor_; }

 private:
  StrengthTensor tensor_;
};

}  // namespace beadwise
