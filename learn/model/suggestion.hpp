#pragma once

#include <span>
#include <vector>

#include "learn/model/model.hpp"

namespace beadwise {

struct Suggestion {
  std::size_t candidate;
  double uncertainty;  ///< What is left after this test: the standard deviation of the mean strength over all
                       ///< candidates.
};

inline constexpr std::size_t kMostCandidates = 2000;

/// Chooses, one after another, the candidate whose print would most lower the variance of the predictions,
/// summed over all candidates, for strength and for force. A model without coupons starts from its priors.
/// The first entry is no candidate, but the doubt before any test.
std::vector<Suggestion> suggest(const Model& model, std::span<const Setting> candidates, std::size_t count);

}  // namespace beadwise
