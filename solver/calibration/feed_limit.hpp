#pragma once

#include <array>
#include <string_view>

#include "solver/calibration/extrusion_fit.hpp"

namespace beadwise {

inline constexpr std::array<std::string_view, 3> kFeedLimitCauses{"melting", "slip", "buckling"};

/// The commanded filament speeds at which, in that order:
///   the filament's core reaches the cone below its softening point,
///   the drive loses a tenth of the feed, or the force passes what it can push,
///   the force passes Euler's load of the free length, pi^3 E d^4 / (64 L^2).
/// A limit above 200 mm/s is given as that.
std::array<double, 3> feed_limits(const ProcessModel& physics, double nozzle, double temperature,
                                  double free_length);

/// The lowest of those limits. That of slip is no lower than `delivered`, a speed that the drive was seen to
/// keep.
struct FeedLimit {
  double speed;
  std::size_t cause;
  Range interval;  ///< 90%, from the fitted constants. Missing for melting, which rests on the polymer's
                   ///< thermal values.
};
FeedLimit greatest_feed(const ExtrusionFit& fit, double nozzle, double temperature, double free_length,
                        double delivered);

/// The length of filament that has no guide below the drive, where it is not known.
inline constexpr double kUsualFreeLength = 5 * kMillimetre;

}  // namespace beadwise
