#pragma once

#include <cmath>
#include <cstdint>
#include <string>

#include "core/units.hpp"

namespace beadwise {

/// Whether a prior is normal in the constant or in its logarithm.
enum class Scale : std::uint8_t { linear, logarithmic };

/// A model constant that calibration adjusts, with its prior distribution. The optimiser works on the
/// constant's score: its distance from the prior's centre, in standard deviations of the prior.
struct Constant {
  std::string name;
  Dimension dimension;
  Scale scale;
  double prior;  ///< The centre of the prior, and the value before calibration.
  /// The prior's standard deviation: of the value, or on a logarithmic scale of its natural logarithm.
  double spread;
  Range bounds;         ///< Hard limits on the value. They must be positive on a logarithmic scale.
  std::string meaning;  ///< A short description for reports.

  [[nodiscard]] double value_at(double score) const {
    return scale == Scale::linear ? prior + spread * score : prior * std::exp(spread * score);
  }
  [[nodiscard]] double score_of(double value) const {
    return (scale == Scale::linear ? value - prior : std::log(value / prior)) / spread;
  }
  /// The derivative of the value with respect to the score, at `value`.
  [[nodiscard]] double step_at(double value) const {
    return scale == Scale::linear ? spread : spread * value;
  }
};

/// The fitted value of a constant.
struct Estimate {
  double value = kMissing;
  double standard_error = kMissing;
  /// False if the data leave over half of the prior's variance, or push the constant against a bound.
  bool determined = false;
};

}  // namespace beadwise
