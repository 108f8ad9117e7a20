#include "envelope/criterion.hpp"

#include <algorithm>

namespace beadwise {

Criterion::Criterion(Card card) : card_(std::move(card)) {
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
  std::size_t most_used = 0;
  double largest = 0;
  for (std::size_t k = 0; k < stress.size(); ++k) {
    const double used = std::max(stress[k] * per_positive_[k], -stress[k] * per_negative_[k]);
    if (used <= largest) continue;
    largest = used;
    most_used = k;
  }
  if (largest == 0) return {index};
  const Property governing = (stress[most_used] > 0 ? kPositiveStrength : kNegativeStrength)[most_used];
  return {index, static_cast<Mode>(std::min<std::size_t>(most_used, 3)), governing,
          card_.entry(governing).provenance};
}

}  // namespace beadwise
