#include "cases/workflows/allowable.hpp"

#include "core/numeric/statistics.hpp"

namespace beadwise {

Allowables allowables_of(std::span<const double> strengths) {
  if (!std::ranges::all_of(strengths,
                           [](double strength) { return strength > 0 && std::isfinite(strength); }))
    throw ParameterError("strengths", "has a value that is not a positive number",
                         "Give the strength of each broken specimen");
  Allowables result{strengths.size(), mean(strengths), standard_deviation(strengths)};
  if (strengths.size() < kLeastSpecimens || std::ranges::min(strengths) == std::ranges::max(strengths))
    return result;
  const Distribution for_b = safe_distribution(strengths, Basis::b);
  const Distribution for_a = safe_distribution(strengths, Basis::a);
  for (const Choice<Distribution>& choice : kDistributions) {
    result.values.push_back({choice, basis_value(strengths, Basis::b, choice.value),
                             basis_value(strengths, Basis::a, choice.value),
                             goodness_of_fit(strengths, choice.value), choice.value == for_b,
                             choice.value == for_a});
  }
  return result;
}

}  // namespace beadwise
