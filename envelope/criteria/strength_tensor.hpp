#pragma once

#include <array>
#include <cstddef>

#include "envelope/criteria/criterion.hpp"

namespace beadwise {

/// The indices of the two normal stresses of the planes 12, 23 and 13. The shear of plane p has index 3 + p.
inline constexpr std::array<std::array<std::size_t, 2>, 3> kPlaneAxes{{{0, 1}, {1, 2}, {0, 2}}};

/// The constants of a criterion of Gol'denblat and Kopnov's form, in SI. With t = |s_ij| the shear of plane
/// ij:
///   f = sum Fii s_i + sqrt(sum Fiiii s_i^2 + sum over planes of
///                          (Fijij t^2 + 2 Fiijj s_i s_j + 2 Fiiij s_i t + 2 Fjjij s_j t))
struct StrengthTensor {
  struct Plane {
    double shear = 0;  ///< Fijij.
    /// Fiijj. If it is known, both ends are equal. Otherwise each stress is judged with the end that gives
    /// the higher failure index.
    Range coupling{0, 0};
    std::array<double, 2> shear_coupling{};  ///< Fiiij and Fjjij.
  };

  std::array<double, 3> linear{};  ///< Fii.
  std::array<double, 3> normal{};  ///< Fiiii.
  std::array<Plane, 3> planes{};
  /// Whether the failure index is at least that of the same stress without its compression across the layers.
  /// With Zc far above Zt, the formula alone lets that compression raise every other strength, by up to (Zt +
  /// Zc) / 2 sqrt(Zt Zc). Only a measured interaction could support that.
  bool denies_pressure_credit = false;
};

/// The tensor of the card's nine strengths, with all interaction terms zero.
StrengthTensor uncoupled_tensor(const Card& card);

/// Fiijj of a plane for the normalised Tsai-Wu coupling f* = F12 / sqrt(F11 F22).
double coupling_from_tsai_wu(const StrengthTensor& tensor, std::size_t plane, double normalised);
/// The inverse of `coupling_from_tsai_wu`.
double tsai_wu_from_coupling(const StrengthTensor& tensor, std::size_t plane, double coupling);

/// The coupling Fiiij between a plane's shear and its first (`side` 0) or second (`side` 1) normal stress,
/// normalised as f* is. It lies between -1 and 1 if the Tsai-Wu form is positive definite.
double shear_correlation(const StrengthTensor& tensor, std::size_t plane, std::size_t side);
/// The slope mu for which `shear_correlation` has the value `correlation`.
double slope_from_correlation(const StrengthTensor& tensor, std::size_t plane, std::size_t side,
                              double correlation);

/// The criterion of a `StrengthTensor`.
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
