#pragma once

#include <span>
#include <string>
#include <vector>

#include "materials/records/extrusion_test.hpp"
#include "solver/calibration/least_squares.hpp"
#include "solver/process/process_model.hpp"

namespace beadwise {

/// Tests of a hot end without a part under it.
struct ExtrusionData {
  std::vector<ExtrusionPoint> sweeps;
  std::vector<std::vector<ExtrusionPoint>> flow_tests;  ///< Each has a commanded length of its own.
  std::vector<RheometerPoint> rheometer;
};

/// The points by nozzle and temperature. Temperatures within 3 K of a neighbour count as one.
std::vector<std::vector<ExtrusionPoint>> split_into_series(std::vector<ExtrusionPoint> points);

/// That of the middle point of a series.
inline double temperature_of(const std::vector<ExtrusionPoint>& series) {
  return series[series.size() / 2].temperature;
}

/// Leaves out, and reports, each series whose force does not rise with speed: its drive had stalled.
void screen_stalled(std::vector<ExtrusionPoint>& sweeps, std::vector<Finding>& findings);

/// The flow curve and the hot end's constants, fitted to all tests at once.
///
/// Without a rheometer the nozzle alone sets the flow curve, which then also holds what the nozzle models
/// miss. A series of many points counts as the medians of twelve runs of neighbouring speeds.
class ExtrusionFit {
 public:
  ExtrusionFit(const Polymer& polymer, const Printer& printer, const ExtrusionData& data);

  [[nodiscard]] const std::vector<Constant>& constants() const { return constants_; }
  [[nodiscard]] const LeastSquaresSummary& summary() const { return summary_; }
  /// The process with these values of the constants.
  [[nodiscard]] ProcessModel process(std::span<const double> values) const;
  [[nodiscard]] ProcessModel process() const { return process(summary_.values()); }
  /// The mass that a flow test would give without slip.
  [[nodiscard]] double full_mass(std::size_t test) const {
    return summary_.estimates[first_mass_ + test].value;
  }

 private:
  ProcessModel start_;
  std::vector<Constant> constants_;
  std::vector<double Viscosity::*> of_curve_;
  std::vector<std::pair<Response, std::size_t>> of_stages_;
  std::size_t first_mass_ = 0;
  LeastSquaresSummary summary_;
};

/// The state of the process while it extrudes into the air.
Operation extruding(const ProcessModel& physics, double nozzle, double temperature, double feed);

/// Root mean square errors of the force on the fastest third of each series, after a fit to the rest.
struct HeldOutErrors {
  std::size_t points = 0;
  std::vector<std::pair<std::string, double>>
      by_model;  ///< The nozzle models, and a power law for each series.
};
HeldOutErrors compare_nozzle_models(const Polymer& polymer, const Printer& printer,
                                    const ExtrusionData& data);

}  // namespace beadwise
