#pragma once

#include <span>
#include <vector>

#include "solver/calibration/least_squares.hpp"
#include "solver/process/process_model.hpp"

namespace beadwise {

/// The mean responses of the coupons of one print.
struct PrintMean {
  Setting setting;
  /// Each mean is on the scale of its response's `Link`, and is missing if the response was not measured.
  ByResponse<double> linked;
};

/// All prints of one setting. They share the error of the physics at that setting, so together they count as
/// one observation: every setting has the same weight, however often it was printed.
using Condition = std::vector<PrintMean>;

/// Fits the model's constants to the conditions, one response after another, and stores them in the model.
/// The constants of a response without data keep their priors. The standard errors include the uncertainty
/// that a response inherits from the constants of other responses.
ByResponse<LeastSquaresSummary> calibrate(ProcessModel& model, std::span<const Condition> conditions);

}  // namespace beadwise
