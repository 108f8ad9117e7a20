#pragma once

#include <functional>
#include <span>
#include <vector>

namespace beadwise {

/// A cost and, in `gradient`, its derivatives. It returns a value that is not finite where it is undefined.
using Objective = std::function<double(std::span<const double> point, std::span<double> gradient)>;

/// A local minimum near `start`, by Ceres's BFGS. It stops when the cost changes by less than the share
/// `tolerance`, or after 200 iterations. It returns the best point that it saw, and does not report a failure
/// to converge.
std::vector<double> minimize(const Objective& objective, std::vector<double> start, double tolerance = 1e-7);

}  // namespace beadwise
