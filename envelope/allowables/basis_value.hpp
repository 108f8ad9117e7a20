#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "core/choice.hpp"
#include "materials/card.hpp"

/// Design allowables of one batch of specimens, as in CMH-17: with 95% confidence, 90% (B) or 99% (A) of the
/// population is stronger.
namespace beadwise {

enum class Distribution : std::uint8_t { normal, lognormal, weibull, nonparametric };
inline constexpr std::array<Choice<Distribution>, 4> kDistributions{
    {{"normal", Distribution::normal},
     {"lognormal", Distribution::lognormal},
     {"weibull", Distribution::weibull},
     {"nonparametric", Distribution::nonparametric}}};

inline constexpr std::size_t kLeastSpecimens = 3;

/// For at least `kLeastSpecimens` positive strengths that are not all equal. Zero where the method would give
/// less.
///   normal, lognormal   the exact tolerance factor
///   Weibull             the handbook's factor from 16 specimens, and Lawless's conditional method below
///   nonparametric       an order statistic where there are enough (29 for B, 299 for A), else
///   Hanson-Koopmans
double basis_value(std::span<const double> strengths, Basis basis, Distribution distribution);

/// The chance of an Anderson-Darling statistic this large if the distribution were right; below 0.05, reject
/// it. Missing for the nonparametric method, and for under four strengths.
double goodness_of_fit(std::span<const double> strengths, Distribution distribution);

/// The parametric distribution with the lowest basis value among those that the strengths do not reject;
/// nonparametric if they reject all.
Distribution safe_distribution(std::span<const double> strengths, Basis basis);

}  // namespace beadwise
