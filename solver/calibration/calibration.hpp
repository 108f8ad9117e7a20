#pragma once

#include <span>
#include <vector>

#include "solver/calibration/least_squares.hpp"
#include "solver/process/process_model.hpp"

namespace beadwise {

/// The mean of the coupons of one print. A response that was not measured is missing.
struct PrintMean {
  Setting setting;
  ByResponse<double> linked;  ///< On the scale of the response's link.
};

/// The prints of one setting. They share whatever the physics gets wrong there, so together they are one
/// observation, and every setting weighs the same however often it was printed.
using Condition = std::vector<PrintMean>;

/// Sets the model's constants to those that fit the conditions, one response after another.
/// A response without data keeps its priors. Standard errors include those inherited from other responses.
ByResponse<LeastSquaresSummary> calibrate(ProcessModel& model, std::span<const Condition> conditions);

}  // namespace beadwise
