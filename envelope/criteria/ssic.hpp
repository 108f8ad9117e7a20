#pragma once

#include <string>
#include <vector>

#include "envelope/criteria/strength_tensor.hpp"

namespace beadwise {

/// The Stress-Stress Interaction Criterion (Osswald and Osswald, doi 10.1002/pc.24275) of a complete card.
///
/// In each plane, the interaction Fiijj of the normal stresses comes from one of: the two shear strengths at
/// 45°, a slope lambda, or Tsai and Wu's f*. If the card has none, each stress is judged with the worse of
/// the normalised values 0 and -0.5.
///
/// A slope mu = dt/ds of the envelope at pure shear gives Fiiij = -Fii/S - Fijij mu. Without mu that term is
/// zero, which is not the same as mu = 0.
///
/// Without a measured interaction on axis 3, compression across the layers raises no other strength.
///
/// Refuses an open surface, and names the constant that opens it. See "The SSIC" in docs/theory.md.
StrengthTensor ssic_tensor(const Card& card);

/// The SSIC without its interactions between normal and shear stress. The surface is also that of Tsai and
/// Wu.
StrengthTensor goldenblat_kopnov_tensor(Card card);

/// The slopes mu of each plane, in the order of its axes.
inline constexpr std::array<std::array<Property, 2>, 3> kShearSlopes{{{Property::mu1112, Property::mu2212},
                                                                      {Property::mu2223, Property::mu3323},
                                                                      {Property::mu1113, Property::mu3313}}};
/// The normalised Tsai-Wu coupling f* of each plane.
inline constexpr std::array kTsaiWuCouplings{Property::f12, Property::f23, Property::f13};

/// The planes ("12", "23", "13") whose Fiijj the card does not fix.
std::vector<std::string> planes_with_assumed_coupling(const Card& card);

/// A shear strength at 45° as the card gives it, and as the surface has it. These strengths set Fiijj, but
/// the surface need not pass through them.
struct InputMisfit {
  Property property;
  double given;
  double on_surface;
};
std::vector<InputMisfit> input_misfits(const Criterion& criterion);

}  // namespace beadwise
