#pragma once

#include <memory>

#include "envelope/criteria/strength_tensor.hpp"

/// Classic failure criteria, which need only the nine strengths of a complete card. Tsai-Hill and Hoffman
/// refuse strengths for which their surface is open.
///
/// Hill's and Hoffman's three-dimensional forms have no closed surface for a material as weak between its
/// layers as a printed one. Here each plane has the plane-stress form instead: the textbook's in plane 12,
/// and in the other two with the stronger axis in the place of axis 1.
namespace beadwise {

/// Tsai-Hill: f^2 = sum (s/strength)^2 - s11 s22 / X^2 - ..., with the strengths chosen by the signs of the
/// stresses. Compression across the layers has no coupling with that in the layer: the three compressive
/// strengths are nearly equal, so it would open the surface.
std::unique_ptr<Criterion> tsai_hill(const Card& card);

/// Hoffman's criterion, which is Tsai-Wu with F12 = -1 / (2 Xt Xc).
StrengthTensor hoffman_tensor(const Card& card);

/// Hashin's (1980) tension and compression modes of the bead, and his matrix modes for axis 2 and for axis 3.
/// In compression the transverse shear strength is at least half the compressive strength: with less, his
/// formula would raise the shear strength without limit.
std::unique_ptr<Criterion> hashin(const Card& card);

/// The index is the largest ratio of a stress component to its strength.
std::unique_ptr<Criterion> maximum_stress(const Card& card);

}  // namespace beadwise
