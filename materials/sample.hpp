#pragma once

#include <string_view>

#include "materials/card.hpp"
#include "materials/spool_library.hpp"

namespace beadwise {

/// The user's own measurement of one strength or modulus at one setting.
struct Sample {
  double mean = kMissing;
  double deviation = kMissing;  ///< The standard deviation of the specimens, if it is known.
  std::size_t count = 1;
  std::size_t prints = 1;  ///< The number of separate prints among the specimens.
};

/// A mean with a standard deviation but no count is taken to be of this many specimens, which gives it little
/// weight.
inline constexpr std::size_t kAssumedCount = 3;

/// How a property scatters in the library's coupons. Welds scatter more than beads.
Scatter usual_scatter(Property property, const SpoolLibrary& library = spool_library());

/// The statistics of a measured property. The estimate is the sample's mean. A few specimens say little of
/// their scatter and nothing of the next print, so the usual scatter fills in for both; it never lowers the
/// sample's own.
ValueStatistics statistics_of(const Sample& sample, Property property,
                              const SpoolLibrary& library = spool_library());

/// Whether the value is more than a plain quantity, so that `sample_from` finds a count or a deviation in it.
bool states_sample(const Node& value);
/// Reads a stress such as "12 ± 1.5 MPa, n = 5" or "12MPa,sd=1.5MPa,n=5", or a table with the keys `mean`,
/// `sd`, `n` and `prints`. A deviation may be a percentage.
Sample sample_from(const Node& value, Range possible);

}  // namespace beadwise
