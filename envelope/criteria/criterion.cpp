#include "envelope/criteria/criterion.hpp"

#include <algorithm>
#include <cmath>

namespace beadwise {

Criterion::Criterion(Card card) : card_(std::move(card)) {
  for (const Property strength : kStrengths) {
    if (!(card_[strength] > 0))
      card_.refuse(strength, std::string(describe(strength).name) + " is missing or not positive",
                   "Complete the card with with_assumptions()");
  }
  for (std::size_t k = 0; k < per_positive_.size(); ++k) {
    per_positive_[k] = 1 / card_[kPositiveStrength.at(k)];
    per_negative_[k] = 1 / card_[kNegativeStrength.at(k)];
  }
}

double Criterion::index(const Stress& stress) const {
  double result = 0;
  evaluate({&stress, 1}, {&result, 1});
  return result;
}

Verdict Criterion::judge(const Stress& stress, double index) const {
  if (!std::isfinite(index)) return {HUGE_VAL};
  // A component's share is its stress over its strength. `uses[1]` gathers the components whose strength is
  // assumed, and `uses[0]` the others: the sum of their squared shares, the largest share, and its component.
  struct Use {
    double sum = 0, largest = 0;
    std::size_t component = 0;
  };
  std::array<Use, 2> uses{};
  const auto strength_of = [&](std::size_t k) {
    return (stress[k] > 0 ? kPositiveStrength : kNegativeStrength)[k];
  };
  for (std::size_t k = 0; k < stress.size(); ++k) {
    const double share = std::max(stress[k] * per_positive_[k], -stress[k] * per_negative_[k]);
    Use& use = uses[card_.entry(strength_of(k)).provenance == Provenance::assumed ? 1 : 0];
    use.sum += share * share;
    if (share > use.largest) use = {use.sum, share, k};
  }
  const Use& use = uses[uses[1].sum >= uses[0].sum || uses[1].largest > uses[0].largest ? 1 : 0];
  if (use.largest == 0) return {index};
  const Property governing = strength_of(use.component);
  Verdict verdict{index, static_cast<Mode>(std::min<std::size_t>(use.component, 3)), governing,
                  card_.entry(governing).provenance};
  std::ranges::transform(stress, verdict.stress.begin(),
                         [](double value) { return static_cast<float>(value); });
  return verdict;
}

}  // namespace beadwise
