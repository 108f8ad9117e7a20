#pragma once

#include "envelope/allowables/basis_value.hpp"

namespace beadwise {

/// The basis values of a sample under one distribution.
struct BasisValues {
  Choice<Distribution> distribution;
  double b, a;                ///< The B-basis and A-basis values.
  double goodness_of_fit;     ///< The p-value of the distribution's fit; missing if it has no such test.
  bool use_for_b, use_for_a;  ///< Whether this is the `safe_distribution` for that basis.
};

struct Allowables {
  std::size_t specimens;
  double mean, standard_deviation;
  /// One for each distribution. Empty for under `kLeastSpecimens` strengths, or if they are all equal.
  std::vector<BasisValues> values;
};

/// The A- and B-basis allowables of replicate strengths from one batch. Refuses a strength that is not
/// positive.
Allowables allowables_of(std::span<const double> strengths);

}  // namespace beadwise
