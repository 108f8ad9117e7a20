#pragma once

#include <span>
#include <vector>

#include "learn/model/model.hpp"

namespace beadwise {

/// One print of a test plan.
struct Suggestion {
  std::size_t candidate;  ///< The index among the candidates.
  /// The standard deviation of the predicted mean strength once this print and those before it are tested, as
  /// a root mean square over all candidates.
  double uncertainty;
};

/// A chosen limit, as `suggest` keeps the covariance of every pair of candidates. Callers enforce it.
inline constexpr std::size_t kMostCandidates = 2000;

/// Chooses, one after another, the candidate whose print would most lower the variance of the predictions,
/// summed over all candidates, for strength and for force. A model without coupons starts from its priors.
///
/// The candidates must be complete settings, and there must be at least one. The first entry of the result is
/// no print: it gives the uncertainty before any test, and its index is past the last candidate.
std::vector<Suggestion> suggest(const Model& model, std::span<const Setting> candidates, std::size_t count);

}  // namespace beadwise
