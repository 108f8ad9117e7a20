#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "part/toolpath/toolpath.hpp"

namespace beadwise {

/// What a class of beads asks of the hot end.
struct BeadForce {
  double force = kMissing;
  double feed = kMissing;            ///< Commanded filament speed.
  std::array<bool, 3> exceeds{};     ///< The limits of `kFeedLimitCauses`.
  std::vector<std::string> outside;  ///< Why it is outside the calibrated range.
};

/// The beads of a part that exceed one limit.
struct Excess {
  std::optional<std::size_t> limit;  ///< An index into `kFeedLimitCauses`; empty for the calibrated range.
  double share = 0;                  ///< Of the part's filament.
  std::size_t first_bead = 0;
};

/// What a whole toolpath asks of the hot end.
struct PathForces {
  std::vector<BeadForce> by_class;
  double highest = 0;            ///< The force of the part's most demanding beads.
  std::vector<Excess> excesses;  ///< Only those that occur.
};

/// Where the coupons measured no force, it is that of the physics alone.
PathForces forces_along(const Toolpath& path, const Model& model);

}  // namespace beadwise
