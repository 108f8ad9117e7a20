#pragma once

#include <span>
#include <vector>

namespace beadwise {

/// Each gives `kMissing` for too few values.
double mean(std::span<const double> values);
double standard_deviation(std::span<const double> values);
/// With linear interpolation between the order statistics.
double quantile(std::vector<double> values, double probability);
double median(std::vector<double> values);
/// The standard deviation of normal errors around zero, from their median size.
double robust_spread(std::vector<double> errors);

/// Missing if either has no spread. Pairs with a missing value are left out.
double pearson(std::span<const double> a, std::span<const double> b);

double normal_quantile(double probability);
double student_quantile(double probability, double degrees_of_freedom);

}  // namespace beadwise
