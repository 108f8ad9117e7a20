#pragma once

#include "core/progress.hpp"
#include "lab/log_reduction.hpp"
#include "solver/calibration/feed_limit.hpp"

namespace beadwise {

/// The steady plateaus of a log as the points of a sweep. `common` gives the nozzle, and the temperature and
/// commanded filament speed of a log without them.
std::vector<ExtrusionPoint> sweep_of(const ReducedLog& reduced, const ExtrusionPoint& common);

struct CalibrationOptions {
  Printer printer;
  std::string name;                       ///< Of the calibrated polymer; that of the first if empty.
  double free_length = kUsualFreeLength;  ///< Of filament without a guide, which may buckle.
  Progress progress;
};

/// A fitted constant with its 90% interval, which stays within the constant's bounds.
struct CalibratedConstant {
  Constant constant;
  double value, low, high;
  bool determined;
};

/// The greatest feed at one tested nozzle and temperature.
struct SeriesFeedLimit {
  double nozzle, temperature;
  FeedLimit limit;
  bool extrapolated;  ///< No test was that fast.
};

struct PolymerCalibration {
  ExtrusionData data;  ///< Without the sweeps in which the drive had stalled.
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

/// "20 points of sweeps, 1 flow test and 0 points of a rheometer".
std::string describe(const ExtrusionData& data);

}  // namespace beadwise
