#include "materials/assumptions.hpp"

#include <algorithm>
#include <cmath>

namespace beadwise {
namespace {

using enum Property;

void assume(Card& card, Property property, double value) {
  if (!card.has(property)) card.set(property, value, Provenance::assumed);
}

double half_lowest(const Card& card, std::initializer_list<Property> strengths) {
  double lowest = card[*strengths.begin()];
  for (const Property strength : strengths) lowest = std::min(lowest, card[strength]);
  return lowest / 2;
}

void assume_strengths(Card& card) {
  assume(card, Xc, card[Xt]);
  assume(card, Yc, card[Yt]);
  assume(card, Zt, kAssumedUprightRatio * std::min(card[Xt], card[Yt]));
  assume(card, Zc, std::min(card[Zt], std::max(card[Yc], card[Xc])));
  if (card.recipe == Recipe::study) assume(card, S12, card[Yt]);
  assume(card, S12, half_lowest(card, {Xt, Xc, Yt, Yc}));
  assume(card, S23, half_lowest(card, {Yt, Yc, Zt, Zc}));
  assume(card, S13, half_lowest(card, {Xt, Xc, Zt, Zc}));
}

/// The larger of nu_ij and nu_ji is `poisson`, and the shear modulus is Huber's geometric mean.
void assume_plane(Card& card, Property first, Property second, Property ratio, Property shear,
                  double poisson) {
  constexpr int kDigits = 4;
  assume(card, ratio, round_down(poisson * std::min(1.0, card[first] / card[second]), kDigits));
  const double mean_ratio = std::abs(card[ratio]) * std::sqrt(card[second] / card[first]);
  assume(card, shear, round_down(std::sqrt(card[first] * card[second]) / (2 * (1 + mean_ratio)), kDigits));
}

void assume_stiffness(Card& card) {
  constexpr double kUsualPoisson = 0.35;
  assume(card, E2, card[E1]);
  assume(card, E3, std::min(card[E1], card[E2]));
  const double poisson = card.has(nu12) ? std::clamp(card[nu12], 0.0, 0.49) : kUsualPoisson;
  assume_plane(card, E1, E2, nu12, G12, poisson);
  assume_plane(card, E1, E3, nu13, G13, poisson);
  assume_plane(card, E2, E3, nu23, G23, poisson);
}

}  // namespace

Card with_assumptions(Card card) {
  for (const Property needed : {Xt, Yt}) {
    if (card.has(needed)) continue;
    const std::string name(describe(needed).name);
    card.refuse(needed, name + " is missing", "Add it under [strength], like " + name + " = \"30 MPa\"");
  }
  assume_strengths(card);
  if (card.has(E1)) assume_stiffness(card);
  return card;
}

std::vector<std::string> assumed_strengths(const Card& card) {
  std::vector<std::string> names;
  for (const Property strength : kStrengths) {
    if (card.entry(strength).provenance == Provenance::assumed) names.emplace_back(describe(strength).name);
  }
  return names;
}

}  // namespace beadwise
