#pragma once

#include "core/progress.hpp"
#include "lab/log_reduction.hpp"
#include "solver/calibration/feed_limit.hpp"

namespace beadwise {

/// The steady plateaus of a log as the points of a sweep. `common` gives the nozzle, and the temperature and
/// commanded filament speed of a log without them.
std::vector<ExtrusionPoint> extrusion_points_of(const ReducedLog& reduced, const ExtrusionPoint& common);

struct CalibrationOptions {
  Printer printer;
  std::string name;  ///< The calibrated polymer's name; if empty, the starting polymer's.
  double free_length = kUsualFreeLength;  ///< The unguided length of filament, which may buckle.
  Progress progress;
};

/// A fitted constant with its 90% interval, which stays within the constant's bounds.
struct CalibratedConstant {
  Constant constant;
  double value, low, high;
  bool determined;  ///< False if the value rests on its prior or a bound rather than on the tests.
};

/// The greatest feed at one tested nozzle and temperature.
struct SeriesFeedLimit {
  double nozzle, temperature;
  FeedLimit limit;
  bool extrapolated;  ///< The limit is at or above the fastest tested feed.
};

struct PolymerCalibration {
  ExtrusionData data;  ///< The tests, without the sweep points at which the drive had stalled.
  ExtrusionFit fit;
  Polymer polymer;
  std::vector<CalibratedConstant> constants;
  std::vector<SeriesFeedLimit> feed_limits;
  HeldOutErrors held_out;
  std::vector<Finding> findings;
};

/// Fits a polymer's flow curve and the hot end's constants to extrusion tests, starting from `polymer`.
PolymerCalibration calibrate_polymer(ExtrusionData data, const Polymer& polymer,
                                     const CalibrationOptions& options = {});

/// A count of the tests, such as "20 points of sweeps, 1 flow test and 0 points of a rheometer".
std::string describe(const ExtrusionData& data);

}  // namespace beadwise
