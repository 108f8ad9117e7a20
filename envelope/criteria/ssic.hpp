#pragma once

#include <string>
#include <vector>

#include "envelope/criteria/strength_tensor.hpp"

namespace beadwise {

/// The Stress-Stress Interaction Criterion (Osswald and Osswald, doi 10.1002/pc.24275) of a complete card.
///
/// In each plane Fiijj comes from the two shear strengths at 45°, from a slope lambda, or from Tsai-Wu's f*.
/// Without any it is the worse of normalised 0 and -0.5. A slope mu = dt/ds at pure shear gives
/// Fiiij = -Fii/S - Fijij mu; without mu that term is zero, which is not the same as mu = 0.
/// Refuses an open surface, and names the constant that opens it.
StrengthTensor ssic_tensor(const Card& card);

/// The same without the interactions of normal and shear stress. Its surface is also that of Tsai and Wu.
StrengthTensor goldenblat_kopnov_tensor(Card card);

/// The slopes mu of each plane, in the order of its axes.
inline constexpr std::array<std::array<Property, 2>, 3> kShearSlopes{{{Property::mu1112, Property::mu2212},
                                                                      {Property::mu2223, Property::mu3323},
                                                                      {Property::mu1113, Property::mu3313}}};
inline constexpr std::array kTsaiWuCouplings{Property::f12, Property::f23, Property::f13};

/// The planes ("12", "23", "13") whose Fiijj the card does not fix.
std::vector<std::string> planes_with_assumed_coupling(const Card& card);

/// A strength that sets a constant, and the strength that the surface then has: it need not pass through it.
struct InputMisfit {
  Property property;
  double given;
  double on_surface;
};
std::vector<InputMisfit> input_misfits(const Criterion& criterion);

}  // namespace beadwise
