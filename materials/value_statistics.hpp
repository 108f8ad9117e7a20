#pragma once

#include <array>
#include <cstdint>

#include "core/choice.hpp"
#include "core/units.hpp"
#include "io/node.hpp"

namespace beadwise {

/// The statistical basis of strengths: mean values, or allowables that 90% (B) or 99% (A) of coupons exceed
/// with 95% confidence.
enum class Basis : std::uint8_t { mean, b, a };
inline constexpr std::array<Choice<Basis>, 3> kBases{
    {{"mean", Basis::mean}, {"B", Basis::b}, {"A", Basis::a}}};

/// The share of coupons that may be weaker than a value of this basis: 0.5, 0.1 or 0.01.
double share_below(Basis basis);

/// The normal distribution's 95th percentile.
inline constexpr double kNormal95 = 1.6448536269514722;

/// What is known of a strength or modulus. `uncertainty` and `scatter` are standard deviations of the
/// logarithm, so 0.1 is about 10%. With z = 1.28 for the B basis and 2.33 for the A basis,
///
///   allowable = estimate exp(-1.645 uncertainty - z scatter)
///
/// The estimate predicts a break. Design with the allowable.
struct ValueStatistics {
  double estimate = kMissing;  ///< The best estimate of the mean, in SI. Missing if nothing is known.
  double uncertainty = 0;      ///< Of that mean: how far this spool and printer may lie from it.
  double scatter = 0;          ///< Of the coupons about their mean, the differences between prints included.

  /// The allowable, or the estimate for `Basis::mean`.
  [[nodiscard]] double on(Basis basis) const;
  /// The 90% interval of a new coupon, as factors on the estimate. It is symmetric, as measured strengths
  /// are.
  [[nodiscard]] Range interval() const;
  /// The statistics of this value times a ratio, whose own uncertainty is independent.
  [[nodiscard]] ValueStatistics times(double ratio, double ratio_uncertainty = 0) const;
};

/// The statistics that have this estimate, scatter and allowable. `basis` is A or B.
ValueStatistics statistics_with_allowable(double estimate, double scatter, double allowable, Basis basis);

/// The lower of two values, in the estimate and in the confidence bound of the mean. It is continuous in
/// both.
ValueStatistics lower_of(const ValueStatistics& first, const ValueStatistics& second);

/// The table {estimate, uncertainty, scatter} of a stress, as cards and models store it.
Node to_node(const ValueStatistics& statistics);
ValueStatistics statistics_from(const Node& table);

}  // namespace beadwise
