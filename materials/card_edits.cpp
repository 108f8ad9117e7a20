#include "materials/card_edits.hpp"

#include <algorithm>
#include <cmath>

#include "materials/assumptions.hpp"

namespace beadwise {
namespace {

using enum Property;

constexpr double kRoundingTolerance = 2e-3;

bool is_near(double first, double second) { return std::abs(first / second - 1) < kRoundingTolerance; }

bool is_assumed(const Card& card, Property strength) {
  return card.entry(strength).provenance == Provenance::assumed;
}

/// Removes the statistics of the values that were edited, and says whether any of those is a strength.
bool forget_edited_statistics(Card& card) {
  bool has_edited_strength = false;
  for (const PropertyInfo& info : all_properties()) {
    const CardValue value = card.entry(info.property);
    if (!card.has_statistics(info.property) ||
        is_near(value.value, value.statistics.on(card.basis_of(info.property, value.provenance))))
      continue;
    card.set(info.property, value.value, value.provenance, value.where);
    has_edited_strength = has_edited_strength || info.section == "strength";
  }
  return has_edited_strength;
}

void lower_by_statistics(Card& card, std::vector<Property>& lowered) {
  Card derived = card;
  const auto is_derived = [&](Property strength) {
    return is_assumed(card, strength) && card.has_statistics(strength);
  };
  for (const Property strength : kStrengths) {
    if (is_derived(strength) && strength != Xt && (strength != Yt || !card.polymer.empty()))
      derived.unset(strength);
  }
  derived = with_assumptions(std::move(derived));
  for (const Property strength : kStrengths) {
    if (!is_derived(strength) || derived[strength] > (1 - kRoundingTolerance) * card[strength]) continue;
    card.set(strength, derived.entry(strength));
    lowered.push_back(strength);
  }
}

void lower_by_version_1_ratios(Card& card, std::span<const Property> fixed, std::vector<Property>& lowered) {
  constexpr double kUprightRatio = 0.18;
  // An assumed Zc was a copy of Zt, so it shows the value of Zt before any edit.
  const double original_zt = card[is_assumed(card, Zc) && !card.has_statistics(Zc) ? Zc : Zt];
  // An assumed Yt equal to Zt means that no coupon was pulled across the beads.
  const bool has_weak_welds = is_assumed(card, Yt) && is_near(card[Yt], original_zt);
  const bool zt_is_edited = !is_near(card[Zt], original_zt);
  const auto lower = [&](Property strength, double limit) {
    if (!is_assumed(card, strength) || std::ranges::count(fixed, strength) > 0 ||
        limit > (1 - kRoundingTolerance) * card[strength])
      return;
    card.set(strength, limit, Provenance::assumed, card.entry(strength).where);
    lowered.push_back(strength);
  };
  if (!zt_is_edited) lower(Zt, kUprightRatio * (has_weak_welds ? card[Xt] : std::min(card[Xt], card[Yt])));
  if (has_weak_welds) lower(Yt, std::min(card[Zt], card[Xt]));
  lower(Xc, card[Xt]);
  lower(Yc, card[Yt]);
  lower(Zc, std::min(card[Zt], std::max(card[Yc], card[Xc])));
  lower(S12,
        card.recipe == Recipe::study ? card[Yt] : std::min({card[Xt], card[Xc], card[Yt], card[Yc]}) / 2);
  lower(S23, std::min({card[Yt], card[Yc], card[Zt], card[Zc]}) / 2);
  lower(S13, std::min({card[Xt], card[Xc], card[Zt], card[Zc]}) / 2);
}

}  // namespace

Card with_edits_followed(Card card, std::span<const Property> fixed) {
  std::vector<Property> lowered;
  // An edited assumption is the user's choice, so it is set apart before it loses its statistics.
  std::vector<Property> exempt(fixed.begin(), fixed.end());
  std::ranges::copy_if(kStrengths, std::back_inserter(exempt),
                       [&](Property strength) { return card.has_statistics(strength); });
  if (forget_edited_statistics(card)) lower_by_statistics(card, lowered);
  lower_by_version_1_ratios(card, exempt, lowered);
  if (lowered.empty()) return card;
  std::vector<std::string> texts;
  texts.reserve(lowered.size());
  for (const Property strength : lowered) texts.push_back(card.text_of(strength));
  card.notes.push_back("Assumed values are lowered with the strengths that they rest on: " + join(texts) +
                       ".");
  return card;
}

}  // namespace beadwise
