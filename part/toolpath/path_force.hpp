#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "part/toolpath/toolpath.hpp"

namespace beadwise {

/// The load that one class of beads puts on the extruder.
struct BeadForce {
  double force = kMissing;        ///< On the filament; missing if the model cannot predict the class.
  double feed = kMissing;         ///< Commanded filament speed.
  std::array<bool, 3> exceeds{};  ///< Whether `feed` exceeds each limit of `kFeedLimitCauses`.
  std::vector<std::string>
      outside;  ///< Why the class is outside the calibrated range; empty if it is inside.
};

/// The beads of a part that exceed one limit.
struct Excess {
  std::optional<std::size_t> limit;  ///< An index into `kFeedLimitCauses`; empty for the calibrated range.
  double share = 0;                  ///< Their share of the part's filament.
  std::size_t first_bead = 0;        ///< An index into `Toolpath::beads`.
};

/// The loads that a whole toolpath puts on the extruder.
struct PathForces {
  std::vector<BeadForce> by_class;
  double highest = 0;            ///< The highest force among the part's beads.
  std::vector<Excess> excesses;  ///< One for each limit that some bead of the part exceeds.
};

/// Predicts the extrusion forces of a classified toolpath, and compares its feeds with their limits. If the
/// model's coupons had no measured force, the prediction is that of the physics alone.
PathForces forces_along(const Toolpath& path, const Model& model);

}  // namespace beadwise
