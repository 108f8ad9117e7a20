#pragma once

#include <boost/math/quadrature/gauss.hpp>

namespace beadwise {

/// Gauss-Legendre integration over [low, high] of a function of a double that may return a dual number.
template <unsigned Points, class Integrand>
auto integrate(double low, double high, const Integrand& integrand) {
  static_assert(Points % 2 == 0, "the rule is stored as pairs of points");
  using Rule = boost::math::quadrature::gauss<double, Points>;
  const double centre = (low + high) / 2;
  const double half = (high - low) / 2;
  decltype(integrand(low)) sum{};
  for (std::size_t i = 0; i < Points / 2; ++i) {
    const double offset = half * Rule::abscissa()[i];
    sum += (integrand(centre - offset) + integrand(centre + offset)) * (half * Rule::weights()[i]);
  }
  return sum;
}

}  // namespace beadwise
