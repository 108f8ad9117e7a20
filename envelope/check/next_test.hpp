#pragma once

#include <optional>
#include <span>

#include "envelope/criteria.hpp"

namespace beadwise {

/// The number of coupons in a test that `most_useful_test` weighs.
inline constexpr std::size_t kCouponsPerTest = 5;

/// A strength to measure, and the factor by which that is expected to raise an allowable.
struct NextTest {
  Property strength;
  double gain;
};

/// The one test that would raise a part's reserve factor most, if its coupons confirm the estimate and
/// scatter as usual. They may as well come out lower. `critical` are the part's worst verdicts for each
/// strength, as in `CheckTally`; other places are not looked at, so the gain may be overstated.
///
/// Without verdicts, it is the test that would raise the nine allowables most, and the gain is that of its
/// own. Empty if no test gains 2%, or if the card has no estimates.
std::optional<NextTest> most_useful_test(const Card& card, std::span<const Verdict> critical = {});

}  // namespace beadwise
