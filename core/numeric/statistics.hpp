#pragma once

#include <span>
#include <vector>

namespace beadwise {

// A statistic of too few values is `kMissing`. Only `pearson` accepts missing values among its input.

double mean(std::span<const double> values);
/// The sample standard deviation, with n - 1 in the denominator.
double standard_deviation(std::span<const double> values);
/// Interpolates linearly between the order statistics, as NumPy does. `probability` must be from 0 to 1.
double quantile(std::vector<double> values, double probability);
double median(std::vector<double> values);
/// Estimates the standard deviation of normal errors from their median absolute value, which outliers hardly
/// move. The errors must be centred on zero.
double robust_spread(std::vector<double> errors);

/// Pearson's correlation coefficient of the pairs in which both values are known. Missing if `a` or `b` is
/// constant over those pairs.
double pearson(std::span<const double> a, std::span<const double> b);

double normal_quantile(double probability);
double student_quantile(double probability, double degrees_of_freedom);

}  // namespace beadwise
