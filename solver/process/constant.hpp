#pragma once

#include <cmath>
#include <cstdint>
#include <string>

#include "core/units.hpp"

namespace beadwise {

/// Whether a prior is normal in the constant or in its logarithm.
enum class Scale : std::uint8_t { linear, logarithmic };

/// A constant that calibration adjusts, with what is believed of it beforehand.
/// Solvers work on its score: its distance from the prior, in standard deviations.
struct Constant {
  std::string name;
  Dimension dimension;
  Scale scale;
  double prior;
  double spread;  ///< The prior's standard deviation; of the logarithm on that scale.
  Range bounds;
  std::string meaning;

  [[nodiscard]] double value_at(double score) const {
    return scale == Scale::linear ? prior + spread * score : prior * std::exp(spread * score);
  }
  [[nodiscard]] double score_of(double value) const {
    return (scale == Scale::linear ? value - prior : std::log(value / prior)) / spread;
  }
  /// The derivative of the value by the score.
  [[nodiscard]] double step_at(double value) const {
    return scale == Scale::linear ? spread : spread * value;
  }
};

/// What the data say of a constant.
struct Estimate {
  double value = kMissing;
  double standard_error = kMissing;
  /// False if the data leave over half of the prior's variance, or push the constant against a bound.
  bool determined = false;
};

}  // namespace beadwise
