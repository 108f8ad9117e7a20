#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "core/choice.hpp"
#include "materials/card.hpp"

/// Design allowables from one batch of specimens, by the methods of CMH-17: with 95% confidence, 90% (B
/// basis) or 99% (A basis) of the population is stronger. Variation between batches is not covered, so
/// pooling several spools overstates the confidence.
namespace beadwise {

enum class Distribution : std::uint8_t { normal, lognormal, weibull, nonparametric };
inline constexpr std::array<Choice<Distribution>, 4> kDistributions{
    {{"normal", Distribution::normal},
     {"lognormal", Distribution::lognormal},
     {"weibull", Distribution::weibull},
     {"nonparametric", Distribution::nonparametric}}};

inline constexpr std::size_t kLeastSpecimens = 3;

/// The basis value of the strengths, or their mean for `Basis::mean`. It is never negative. The caller must
/// give at least `kLeastSpecimens` positive strengths that are not all equal. The methods are:
///   normal, lognormal   the exact tolerance factor
///   Weibull             CMH-17's factor from 16 specimens, and Lawless's conditional method for fewer
///   nonparametric       an order statistic from 29 specimens (B) or 299 (A), and Hanson-Koopmans for fewer
double basis_value(std::span<const double> strengths, Basis basis, Distribution distribution);

/// The observed significance level (p-value) of the Anderson-Darling test; below 0.05, reject the
/// distribution. Missing for the nonparametric method, and for fewer than four strengths.
double goodness_of_fit(std::span<const double> strengths, Distribution distribution);

/// The parametric distribution with the lowest basis value, among those that the Anderson-Darling test does
/// not reject and whose B-basis value is positive. Nonparametric if there is none.
Distribution safe_distribution(std::span<const double> strengths, Basis basis);

}  // namespace beadwise
