#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace beadwise {

/// A Butterworth low-pass of even `order`, run forward and backward so that it shifts nothing in time. The
/// ends are extended by their odd reflection, as in SciPy's `sosfiltfilt`. `cutoff` is a share of the sample
/// rate, below a half. A signal too short for that extension is left as it is.
void low_pass(std::span<double> values, int order, double cutoff);

/// Hampel's filter: replaces each value that is further than `limit` from the median of the seven around it
/// by that median, and returns their indices. Steps and ramps pass unchanged.
std::vector<std::size_t> remove_spikes(std::span<double> values, double limit);

/// Estimates the standard deviation of the white noise on a signal, from the median absolute difference
/// between successive samples.
double noise_level(std::span<const double> values);

/// A quantile of the signal. Beyond 20,000 values it is estimated from that many, taken from all over it.
double rough_quantile(std::span<const double> values, double probability);

}  // namespace beadwise
