#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "envelope/toolpath.hpp"

namespace beadwise {

/// What a class of beads asks of the hot end.
struct BeadForce {
  double force = kMissing;
  double feed = kMissing;            ///< Commanded filament speed.
  std::array<bool, 3> exceeds{};     ///< The limits of `kFeedLimitCauses`.
  std::vector<std::string> outside;  ///< Why it is outside the calibrated range.
};

/// One for each class. Where the coupons measured no force, it is that of the physics alone.
std::vector<BeadForce> forces_along(const Toolpath& path, const Model& model);

}  // namespace beadwise
