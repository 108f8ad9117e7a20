#pragma once

#include <span>
#include <string>
#include <vector>

#include "materials/records/extrusion_test.hpp"
#include "solver/calibration/least_squares.hpp"
#include "solver/process/process_model.hpp"

namespace beadwise {

/// Measurements that calibrate a polymer and a hot end without printing a part. Any of the lists may be
/// empty.
struct ExtrusionData {
  std::vector<ExtrusionPoint> sweeps;  ///< Force against filament speed, extruding into the air.
  /// Extruded mass against commanded flow. All points of one test have the same commanded length of filament.
  std::vector<std::vector<ExtrusionPoint>> flow_tests;
  std::vector<RheometerPoint> rheometer;  ///< Viscosity against shear rate and temperature.
};

/// Groups the points into series of one nozzle and one temperature, each sorted by speed. A temperature
/// within 3 K of the next lower one joins its series, as long as the series spans no more than 9 K.
std::vector<std::vector<ExtrusionPoint>> split_into_series(std::vector<ExtrusionPoint> points);

/// The temperature of the middle point of a series, which must not be empty.
inline double temperature_of(const std::vector<ExtrusionPoint>& series) {
  return series[series.size() / 2].temperature;
}

/// Removes each series whose force does not rise with speed, the sign of a stalled drive, and adds a finding
/// for it.
void screen_stalled(std::vector<ExtrusionPoint>& sweeps, std::vector<Finding>& findings);

/// Fits the polymer's flow curve and the hot end's constants to all tests at once. The constructor does the
/// fit.
///
/// Without rheometer data the flow curve is set by the extrusion tests alone. It then absorbs the errors of
/// the nozzle model, and is not the polymer's true viscosity. A long sweep is reduced to the medians of
/// twelve groups of neighbouring speeds, so that dense sampling gains no extra weight.
class ExtrusionFit {
 public:
  ExtrusionFit(const Polymer& polymer, const Printer& printer, const ExtrusionData& data);

  /// The fitted constants, in the order of the summary's estimates: those of the flow curve, those of the
  /// process stages, and the full mass of each flow test.
  [[nodiscard]] const std::vector<Constant>& constants() const { return constants_; }
  [[nodiscard]] const LeastSquaresSummary& summary() const { return summary_; }
  /// The process model with these `values`, one for each of `constants()`.
  [[nodiscard]] ProcessModel process(std::span<const double> values) const;
  /// The process model with the fitted values.
  [[nodiscard]] ProcessModel process() const { return process(summary_.values()); }
  /// The fitted mass that flow test number `test` would extrude if the drive did not slip.
  [[nodiscard]] double full_mass(std::size_t test) const {
    return summary_.estimates[first_mass_index_ + test].value;
  }

 private:
  ProcessModel prior_model_;
  std::vector<Constant> constants_;
  std::vector<double Viscosity::*> flow_curve_members_;
  /// Each by its response, and its index among the constants of that response.
  std::vector<std::pair<Response, std::size_t>> stage_constants_;
  std::size_t first_mass_index_ = 0;
  LeastSquaresSummary summary_;
};

/// The state of the process during steady extrusion into the air, with bore diameter `nozzle` and filament
/// speed `feed`. There is no bead, so only force and speed ratio can be predicted from it. The result points
/// into `physics`.
Operation extruding(const ProcessModel& physics, double nozzle, double temperature, double feed);

/// Root mean square errors of the force on the fastest third of each sweep, after a fit to the other points.
struct HeldOutErrors {
  /// How many points were held out. Zero if no series is long enough to split.
  std::size_t points = 0;
  /// The name and error of each nozzle model, and last of a power law fitted to each series separately.
  std::vector<std::pair<std::string, double>> by_model;
};
/// Tests how well each nozzle model extrapolates to higher speeds.
HeldOutErrors compare_nozzle_models(const Polymer& polymer, const Printer& printer,
                                    const ExtrusionData& data);

}  // namespace beadwise
