#include "envelope/predicted_card.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "materials/assumptions.hpp"

namespace beadwise {
namespace {

using enum Property;

constexpr int kDigits = 4;

struct Direction {
  double angle;
  bool upright;
  Property strength, modulus;
};
constexpr std::array<Direction, 3> kDirections{
    {{0, false, Xt, E1}, {90 * kDegree, false, Yt, E2}, {90 * kDegree, true, Zt, E3}}};

/// Sets the strength and modulus of one direction, and returns the share of the mean strength that is left.
double predict_direction(const Model& model, const Operation& operation, const Direction& direction,
                         Card& card) {
  constexpr double kLeastStrength = 0.05 * kMegapascal;
  const double mean = model.predict(Response::strength, operation).value;
  const double strength = card.basis == Basis::mean
                              ? mean
                              : model.lower_bound(Response::strength, operation, share_below(card.basis));
  if (!(strength >= kLeastStrength)) {
    throw InputError(card.where,
                     fmt::format("the coupons support no {} above zero at this setting",
                                 describe(direction.strength).name),
                     "Choose a setting nearer to those tested, or test coupons at this one");
  }
  card.set(direction.strength, round_down(strength, kDigits), Provenance::predicted);
  if (model.predicts(Response::modulus)) {
    card.set(direction.modulus, round_down(model.predict(Response::modulus, operation).value, kDigits),
             Provenance::predicted);
  }
  return strength / mean;
}

void add_measured(const Card& measured, double share, Card& card) {
  if (measured.basis == Basis::b && card.basis == Basis::a) {
    throw InputError(measured.where, "these B-basis values cannot go into an A-basis card",
                     "Give means or A-basis values");
  }
  const bool lower = measured.basis == Basis::mean && card.basis != Basis::mean;
  bool lowered = false;
  for (const PropertyInfo& info : all_properties()) {
    if (!measured.has(info.property)) continue;
    const CardValue& given = measured.entry(info.property);
    // What a card predicted or assumed may belong to another setting.
    if (given.provenance != Provenance::measured) continue;
    const bool scale = lower && info.section == "strength";
    card.set(info.property, scale ? round_down(given.value * share, kDigits) : given.value, given.provenance,
             given.where);
    lowered = lowered || scale;
  }
  if (lowered)
    card.notes.push_back(
        fmt::format("Measured mean strengths are multiplied by {:.3f} for this basis.", share));
}

/// Coupons of an unknown raster may have been pulled along their beads, and then say nothing of the welds.
void assume_weak_welds(Card& card) {
  if (card.has(Yt)) return;
  if (!card.has(Zt)) card.set(Zt, round_down(kAssumedUprightRatio * card[Xt], kDigits), Provenance::assumed);
  card.set(Yt, std::min(card[Zt], card[Xt]), Provenance::assumed);
  card.notes.emplace_back(
      "The coupons state no raster angle, so the welds in a layer are taken as weak as those between "
      "layers.");
}

std::vector<std::string> notes_on(const Model& model, Setting setting) {
  if (!is_known(setting.temperature)) setting.temperature = model.operate(setting).setting.temperature;
  std::vector<std::string> notes{
      "Printed solid at " + describe(setting) + ".",
      fmt::format("Predicted from {} in {}.", count_of(model.record.coupons, "coupon"),
                  std::filesystem::path(model.record.source).filename().string())};
  if (setting.infill < 1)
    notes.push_back(fmt::format("The values are those at {:.0f}% infill, the most that was tested.",
                                100 * setting.infill));
  if (!model.space.unstated().empty())
    notes.push_back("The coupons do not state their " + join(model.space.unstated()) + ".");
  return notes;
}

void assume_from_polymer(const Polymer& polymer, Card& card) {
  if (!card.has(E1)) card.set(E1, polymer.modulus, Provenance::assumed);
  if (!card.has(density)) card.set(density, polymer.density, Provenance::assumed);
  const double stiffer_across = card.has(E2) ? std::min(1.0, card[E1] / card[E2]) : 1;
  if (!card.has(nu12))
    card.set(nu12, round_down(polymer.poisson_ratio * stiffer_across, kDigits), Provenance::assumed);
}

}  // namespace

Card predicted_card(const Model& model, const Setting& setting, Basis basis, const Card& measured) {
  Setting shown = setting;
  shown.angle = model.space.states_angle() ? 0 : kMissing;
  shown.infill = model.range.tested("filled_share").high;
  if (const std::string problem = model.complete(shown); !problem.empty())
    throw InputError({}, problem,
                     "Check the setting and its units; --factor NAME=VALUE gives a further factor");
  Card card;
  const Trait* material = shown.trait(kMaterialTrait);
  card.name = material != nullptr ? material->text : model.physics.polymer().name;
  card.basis = basis;
  card.notes = notes_on(model, shown);

  double share = HUGE_VAL;
  for (const Direction& direction : kDirections) {
    if (direction.upright ? !model.range.covers_upright()
                          : direction.strength == Yt && !model.space.states_angle())
      continue;
    if (model.space.states_angle() || direction.upright) shown.angle = direction.angle;
    shown.upright = direction.upright;
    const Operation operation = model.operate(shown);
    const std::string_view name = describe(direction.strength).name;
    if (model.predicts(Response::strength) && (direction.upright || model.range.covers_angle(shown.angle))) {
      share = std::min(share, predict_direction(model, operation, direction, card));
      const std::vector<std::string> outside = model.reasons_outside(operation);
      if (!outside.empty())
        card.notes.push_back(fmt::format("{} is extrapolated: {}.", name, join(outside, "; ")));
    } else if (!measured.has(direction.strength) ||
               measured.entry(direction.strength).provenance != Provenance::measured) {
      throw InputError({model.record.source},
                       fmt::format("no coupon has a strength near {}, so {} cannot be predicted",
                                   format_quantity(direction.angle, Dimension::angle), name),
                       fmt::format("Add such coupons, or give the strength with --measured {}=VALUE", name));
    }
  }
  if (share == HUGE_VAL)
    throw InputError({model.record.source}, "no coupon has a strength", "Add such coupons");
  add_measured(measured, share, card);
  assume_weak_welds(card);
  assume_from_polymer(model.physics.polymer_at(shown), card);
  return card;
}

void carry_over(const Card& tested, Card& card) {
  const double share = std::min({1.0, card[Xt] / tested[Xt], card[Yt] / tested[Yt]});
  for (const Property strength : {Xc, Yc, S12}) {
    if (!card.has(strength))
      card.set(strength, round_down(share * tested[strength], kDigits), Provenance::predicted);
  }
  card.notes.push_back(
      fmt::format("Predicted Xc, Yc and S12 are {:.3f} of those measured at one setting.", share));
}

}  // namespace beadwise
