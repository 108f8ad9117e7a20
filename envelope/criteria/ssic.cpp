#include "envelope/criteria/ssic.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "envelope/criteria/closure.hpp"

namespace beadwise {
namespace {

using enum Property;

struct PlaneKeys {
  std::string_view name;
  Property plus45, minus45;
};
constexpr std::array<PlaneKeys, 3> kPlanes{
    {{"12", S45p, S45n}, {"23", S45p_23, S45n_23}, {"13", S45p_13, S45n_13}}};
constexpr std::array kLambdas{lambda1, lambda2, lambda3, lambda4};

/// The values that the card has and that determine the plane's Fiijj. A valid card has at most one.
std::vector<Property> coupling_sources(const Card& card, std::size_t plane) {
  const PlaneKeys& keys = kPlanes.at(plane);
  std::vector<Property> sources{card.has(keys.plus45) ? keys.plus45 : keys.minus45,
                                kTsaiWuCouplings.at(plane)};
  if (plane == 0) std::ranges::copy(kLambdas, std::back_inserter(sources));
  std::erase_if(sources, [&](Property property) { return !card.has(property); });
  return sources;
}

/// F1122 from the envelope's slope d(s22)/d(s11) where it crosses an axis: `lambda1` to `lambda4` are the
/// slopes at (Xt, 0), (0, Yt), (-Xc, 0) and (0, -Yc).
double coupling_from_slope(const Card& card, const StrengthTensor& f, Property lambda) {
  const double slope = card[lambda];
  const double u = f.linear[0] + f.linear[1] * slope;
  const double side = lambda == lambda1 || lambda == lambda2 ? -1 : 1;
  if (lambda == lambda2 || lambda == lambda4) return side * u * std::sqrt(f.normal[1]) - f.normal[1] * slope;
  if (std::abs(slope) < 1e-9)
    card.refuse(lambda, card.text_of(lambda) + " leaves the envelope open", "Check the slope");
  return (side * u * std::sqrt(f.normal[0]) - f.normal[0]) / slope;
}

double given_coupling(const Card& card, const StrengthTensor& f, std::size_t plane, Property source) {
  const PlaneKeys& keys = kPlanes.at(plane);
  if (source == kTsaiWuCouplings.at(plane)) return coupling_from_tsai_wu(f, plane, card[source]);
  if (source != keys.plus45 && source != keys.minus45) return coupling_from_slope(card, f, source);
  if (!card.has(keys.plus45) || !card.has(keys.minus45)) {
    card.refuse(
        source,
        fmt::format("{} and {} work only as a pair", describe(keys.plus45).name, describe(keys.minus45).name),
        "Give both or neither");
  }
  const auto [first, second] = kPlaneAxes.at(plane);
  const double sum = 1 / card[keys.plus45] + 1 / card[keys.minus45];
  return (f.normal.at(first) + f.normal.at(second)) / 2 - sum * sum / 8;
}

/// The range of Fiijj for a plane whose coupling is not known: a normalised coupling from -0.5 to 0. Either
/// end alone is unsafe in one quadrant. One can normalise Fiijj itself or Tsai and Wu's Fij, which agree only
/// if tensile and compressive strengths are equal. The range spans both, so the surface is always closed.
///
/// A compressive strength below the tensile one would widen the surface in biaxial tension, so that a low
/// bound on it would be unsafe there. The upper end therefore keeps both tensions within 1/sqrt(2) of their
/// strengths when they are loaded alike.
Range unknown_coupling(const StrengthTensor& f, std::size_t plane) {
  const auto [first, second] = kPlaneAxes.at(plane);
  const double x = 1 / (f.linear.at(first) + std::sqrt(f.normal.at(first)));
  const double y = 1 / (f.linear.at(second) + std::sqrt(f.normal.at(second)));
  const double root = std::numbers::sqrt2 - f.linear.at(first) * x - f.linear.at(second) * y;
  const double in_biaxial_tension =
      (root * root - f.normal.at(first) * x * x - f.normal.at(second) * y * y) / (2 * x * y);
  return {std::min(-0.5 * std::sqrt(f.normal.at(first) * f.normal.at(second)),
                   coupling_from_tsai_wu(f, plane, -0.5)),
          std::max({0.0, coupling_from_tsai_wu(f, plane, 0), in_biaxial_tension})};
}

Range coupling_of(const Card& card, const StrengthTensor& f, std::size_t plane) {
  const std::vector<Property> sources = coupling_sources(card, plane);
  if (sources.empty())
    return card.recipe == Recipe::study && plane == 0 ? Range{0, 0} : unknown_coupling(f, plane);
  if (sources.size() > 1) {
    card.refuse(sources[1],
                fmt::format("{} and {} both set the interaction of plane {}", describe(sources[0]).name,
                            describe(sources[1]).name, kPlanes.at(plane).name),
                "Keep one");
  }
  const double coupling = given_coupling(card, f, plane, sources[0]);
  return {coupling, coupling};
}

bool has_interaction_across_layers(const Card& card) {
  return card.has(mu3313) || card.has(mu3323) || !coupling_sources(card, 1).empty() ||
         !coupling_sources(card, 2).empty();
}

/// The card's tensor, whose surface may be open.
StrengthTensor unchecked_tensor(const Card& card) {
  StrengthTensor f = uncoupled_tensor(card);
  for (std::size_t plane = 0; plane < 3; ++plane) {
    StrengthTensor::Plane& terms = f.planes.at(plane);
    terms.coupling = coupling_of(card, f, plane);
    for (std::size_t side = 0; side < 2; ++side) {
      const Property slope = kShearSlopes.at(plane).at(side);
      if (!card.has(slope)) continue;
      terms.shear_coupling.at(side) =
          -f.linear.at(kPlaneAxes.at(plane).at(side)) * std::sqrt(terms.shear) - terms.shear * card[slope];
    }
  }
  f.denies_pressure_credit = !has_interaction_across_layers(card);
  return f;
}

/// The interaction of the card that lowers the quadratic form most along the open direction `s`.
Property opening_constant(const Card& card, const StrengthTensor& f, const Stress& s) {
  std::pair<double, Property> worst{HUGE_VAL, Yc};
  for (std::size_t plane = 0; plane < 3; ++plane) {
    const auto axes = kPlaneAxes.at(plane);
    const StrengthTensor::Plane& terms = f.planes.at(plane);
    for (const Property source : coupling_sources(card, plane)) {
      const double excess = terms.coupling.low - coupling_from_tsai_wu(f, plane, 0);
      worst = std::min(worst, {excess * s.at(axes[0]) * s.at(axes[1]), source});
    }
    for (std::size_t side = 0; side < 2; ++side) {
      const Property slope = kShearSlopes.at(plane).at(side);
      if (card.has(slope))
        worst =
            std::min(worst, {terms.shear_coupling.at(side) * s.at(axes.at(side)) * s.at(3 + plane), slope});
    }
  }
  return worst.second;
}

}  // namespace

StrengthTensor ssic_tensor(const Card& card) {
  const StrengthTensor tensor = unchecked_tensor(card);
  const auto open = open_direction(tensor);
  if (!open) return tensor;
  const Property culprit = opening_constant(card, tensor, *open);
  std::string constants = card.text_of(culprit);
  for (const PlaneKeys& keys : kPlanes) {
    if (culprit == keys.plus45) constants += " with " + card.text_of(keys.minus45);
  }
  // Smaller components would print as 0.00.
  constexpr double kLeastPrinted = 5e-3;
  std::vector<std::string> ray;
  for (std::size_t k = 0; k < open->size(); ++k) {
    if (std::abs(open->at(k)) > kLeastPrinted)
      ray.push_back(fmt::format("{} = {:.2f}", kComponentNames.at(k), open->at(k)));
  }
  card.refuse(
      culprit,
      fmt::format("{} leaves the envelope open: no load along {} would ever fail", constants, join(ray)),
      "Check that value, or remove it to have a safe one assumed");
}

StrengthTensor goldenblat_kopnov_tensor(Card card) {
  for (const auto& slopes : kShearSlopes) {
    for (const Property slope : slopes) card.unset(slope);
  }
  return ssic_tensor(card);
}

std::vector<std::string> planes_with_assumed_coupling(const Card& card) {
  std::vector<std::string> names;
  for (std::size_t plane = 0; plane < 3; ++plane) {
    if (coupling_sources(card, plane).empty()) names.emplace_back(kPlanes.at(plane).name);
  }
  return names;
}

std::vector<InputMisfit> input_misfits(const Criterion& criterion) {
  std::vector<InputMisfit> misfits;
  for (std::size_t plane = 0; plane < 3; ++plane) {
    for (const auto& [property, sign] :
         {std::pair(kPlanes.at(plane).plus45, 1.0), {kPlanes.at(plane).minus45, -1.0}}) {
      if (!criterion.card().has(property)) continue;
      // Positive shear at 45° compresses the first axis and pulls the second.
      Stress shear{};
      shear.at(kPlaneAxes.at(plane)[0]) = -sign;
      shear.at(kPlaneAxes.at(plane)[1]) = sign;
      misfits.push_back({property, criterion.card()[property], 1 / criterion.index(shear)});
    }
  }
  return misfits;
}

}  // namespace beadwise
