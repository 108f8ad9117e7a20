#pragma once

#include <array>
#include <string_view>

#include "solver/calibration/extrusion_fit.hpp"

namespace beadwise {

/// What limits the filament speed, in the order of the results of `feed_limits`.
inline constexpr std::array<std::string_view, 3> kFeedLimitCauses{"melting", "slip", "buckling"};

/// The commanded filament speeds at which extrusion fails, for each of `kFeedLimitCauses`:
///   melting   the filament's core reaches the cone below its softening point
///   slip      the drive loses a tenth of the feed, or the required force exceeds its stall force
///   buckling  the force exceeds Euler's load of the unguided filament, pi^3 E d^4 / (64 L^2)
/// `nozzle` is the bore diameter and `free_length` is L. A limit above 200 mm/s is returned as 200 mm/s.
std::array<double, 3> feed_limits(const ProcessModel& physics, double nozzle, double temperature,
                                  double free_length);

/// The highest usable filament speed, and what limits it.
struct FeedLimit {
  double speed;
  std::size_t cause;  ///< An index into `kFeedLimitCauses`.
  /// The 90% interval of the speed, from the covariance of the fitted constants. Missing if the limit does
  /// not depend on them, as for melting, which rests on the polymer's thermal properties.
  Range interval;
};
/// The lowest of the `feed_limits`. `delivered` is the highest filament speed that the drive was measured to
/// sustain; the slip limit is never put below it.
FeedLimit greatest_feed(const ExtrusionFit& fit, double nozzle, double temperature, double free_length,
                        double delivered);

/// The assumed length of unguided filament below the drive, for a printer where it was not measured.
inline constexpr double kUsualFreeLength = 5 * kMillimetre;

}  // namespace beadwise
