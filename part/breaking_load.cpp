#include "part/breaking_load.hpp"

#include <algorithm>

namespace beadwise {

BreakingFactor breaking_factor(const PrintedPart& part, const FieldCheck& mean, const Buckling& buckling) {
  BreakingFactor result;
  const auto consider = [&](double factor, Range interval, bool buckles, std::size_t load_case) {
    if (factor < result.mean) result = {factor, result.low, result.high, buckles, load_case};
    result.low = std::fmin(result.low, factor * interval.low);
    result.high = std::fmin(result.high, factor * interval.high);
  };
  for (std::size_t cell = 0; cell < mean.places().size(); ++cell) {
    const PlaceVerdict& place = mean.places()[cell];
    if (!(place.verdict.index > 0)) continue;
    const ValueStatistics& strength =
        part.material(cell).mean->card().entry(place.verdict.governing).statistics;
    consider(place.verdict.reserve(), strength.interval(), false, place.load_case);
  }
  for (const Buckling::Case& checked : buckling.cases) {
    const auto name = std::ranges::find(mean.case_names(), checked.name);
    consider(checked.factor, mean.card().entry(Property::E1).statistics.interval(), true,
             static_cast<std::size_t>(name - mean.case_names().begin()));
  }
  return result;
}

}  // namespace beadwise
