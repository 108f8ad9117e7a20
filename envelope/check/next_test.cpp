#include "envelope/check/next_test.hpp"

#include <algorithm>

#include "materials/evidence.hpp"
#include "materials/sample.hpp"

namespace beadwise {
namespace {

/// The card after a test that confirms its estimate of this strength.
Card after_test(const Card& card, Property strength) {
  const ValueStatistics known = card.entry(strength).statistics;
  const Scatter usual = usual_scatter(strength);
  // A print that is known to scatter widely will do so again.
  const double scatter = std::sqrt(std::max(known.scatter * known.scatter - usual.print * usual.print, 0.0));
  Card measured;
  measured.set(strength, statistics_of({known.estimate, scatter * known.estimate, kCouponsPerTest}, strength),
               Provenance::measured);
  return with_measured(card, measured);
}

double product_of_gains(const Card& before, const Card& after) {
  double product = 1;
  for (const Property strength : kStrengths) product *= after[strength] / before[strength];
  return product;
}

/// The factor by which the worst of the verdicts improves when one card replaces another.
double reserve_gain(const Criterion& before, const Criterion& after, std::span<const Verdict> critical) {
  double worst_before = 0;
  double worst_after = 0;
  for (const Verdict& verdict : critical) {
    if (verdict.mode == Mode::none) continue;
    Stress stress{};
    std::ranges::copy(verdict.stress, stress.begin());
    worst_before = std::max(worst_before, verdict.index);
    // The verdict may be of weaker beads than the card's, so only the ratio carries over.
    worst_after = std::max(worst_after, verdict.index * after.index(stress) / before.index(stress));
  }
  return worst_before / worst_after;
}

}  // namespace

std::optional<NextTest> most_useful_test(const Card& card, std::span<const Verdict> critical) {
  constexpr double kLeastGain = 1.02;
  if (!card.has_estimates() || card.holds_estimates) return std::nullopt;
  const auto before = criterion_of(card);
  std::optional<NextTest> best;
  double best_score = kLeastGain;
  for (const Property strength : kStrengths) {
    try {
      const Card tested = after_test(card, strength);
      const double gain = critical.empty() ? tested[strength] / card[strength]
                                           : reserve_gain(*before, *criterion_of(tested), critical);
      const double score = critical.empty() ? product_of_gains(card, tested) : gain;
      if (gain > kLeastGain && score > best_score)
        std::tie(best, best_score) = std::pair(NextTest{strength, gain}, score);
    } catch (const InputError&) {
      continue;  // The card's interactions leave the surface open with that strength.
    }
  }
  return best;
}

}  // namespace beadwise
