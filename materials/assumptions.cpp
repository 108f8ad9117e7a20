#include "materials/assumptions.hpp"

#include <algorithm>
#include <cmath>

#include "core/text.hpp"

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

/// Fills in the Poisson ratio and shear modulus of the plane with the moduli `first` and `second`. The larger
/// of nu_ij and nu_ji is `poisson`, and the shear modulus is Huber's sqrt(Ei Ej) / (2 (1 + sqrt(nu_ij
/// nu_ji))).
void assume_plane(Card& card, Property first, Property second, Property ratio, Property shear,
                  double poisson) {
  constexpr int kDigits = 4;
  assume(card, ratio, round_down(poisson * std::min(1.0, card[first] / card[second]), kDigits));
  const double mean_ratio = std::abs(card[ratio]) * std::sqrt(card[second] / card[first]);
  assume(card, shear, round_down(std::sqrt(card[first] * card[second]) / (2 * (1 + mean_ratio)), kDigits));
}

void assume_stiffness(Card& card) {
  constexpr double kUsualPoisson = 0.35;
  constexpr double kLargestPoisson = 0.49;  // Just below the incompressible limit of 0.5.
  assume(card, E2, card[E1]);
  assume(card, E3, std::min(card[E1], card[E2]));
  const double poisson = card.has(nu12) ? std::clamp(card[nu12], 0.0, kLargestPoisson) : kUsualPoisson;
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
  for (const PropertyInfo& info : all_properties()) {
    const CardValue& given = card.entry(info.property);
    if (info.section != "interaction" && is_known(given.value) && given.provenance == Provenance::measured)
      require_within(given.value, info.possible, info.dimension, info.name, given.where);
  }
  assume_strengths(card);
  if (card.has(E1)) assume_stiffness(card);
  return card;
}

Card with_dependent_assumptions_lowered(Card card, std::span<const Property> fixed) {
  constexpr double kRoundingTolerance = 1e-3;
  const auto is_assumed = [&](Property strength) {
    return card.entry(strength).provenance == Provenance::assumed;
  };
  // An assumed Zc was a copy of Zt, so it shows the value of Zt before any edit.
  const auto equals_original_zt = [&, original_zt = card[is_assumed(Zc) ? Zc : Zt]](Property strength) {
    return std::abs(card[strength] / original_zt - 1) < kRoundingTolerance;
  };
  // An assumed Yt equal to Zt means that no coupon was pulled across the beads, so that the welds within a
  // layer were taken to be as weak as those between layers.
  const bool has_weak_welds = is_assumed(Yt) && equals_original_zt(Yt);
  const bool zt_is_edited = !equals_original_zt(Zt);
  const auto by_recipe = [&](Property strength) {
    if (strength == Yt) return has_weak_welds ? std::min(card[Zt], card[Xt]) : card[Yt];
    if (strength == Zt && zt_is_edited) return card[Zt];
    if (strength == Zt && has_weak_welds) return kAssumedUprightRatio * card[Xt];
    Card recomputed = card;
    recomputed.unset(strength);
    assume_strengths(recomputed);
    return recomputed[strength];
  };
  std::vector<std::string> lowered;
  // Each strength comes after those from which the recipe derives it.
  for (const Property strength : {Zt, Yt, Xc, Yc, Zc, S12, S23, S13}) {
    const double recipe_value = by_recipe(strength);
    if (!is_assumed(strength) || std::ranges::count(fixed, strength) > 0 ||
        recipe_value > (1 - kRoundingTolerance) * card[strength])
      continue;
    card.set(strength, recipe_value, Provenance::assumed, card.entry(strength).where);
    lowered.push_back(card.text_of(strength));
  }
  if (!lowered.empty())
    card.notes.push_back("Assumed values are lowered with the strengths that they rest on: " + join(lowered) +
                         ".");
  return card;
}

double typical_modulus(const Card& card) {
  // A chosen ratio of strength to modulus, such as 40 MPa over 2500 MPa. Only its order of magnitude matters.
  constexpr double kUsualYieldStrain = 0.016;
  return card.has(E1) ? card[E1] : card[Xt] / kUsualYieldStrain;
}

std::vector<std::string> assumed_strengths(const Card& card) {
  std::vector<std::string> names;
  for (const Property strength : kStrengths) {
    if (card.entry(strength).provenance == Provenance::assumed) names.emplace_back(describe(strength).name);
  }
  return names;
}

}  // namespace beadwise
