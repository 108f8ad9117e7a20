#include "envelope/predicted_card.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "materials/assumptions.hpp"
#include "materials/layup.hpp"

namespace beadwise {
namespace {

using enum Property;

/// The significant digits of a card's values. They are rounded down, so that rounding never raises a
/// strength.
constexpr int kDigits = 4;

/// A direction of loading: the coupons that test it, and the properties of the card that they give.
struct Direction {
  double angle;
  bool upright;
  Property strength, modulus;
};
constexpr std::array<Direction, 3> kDirections{
    {{0, false, Xt, E1}, {90 * kDegree, false, Yt, E2}, {90 * kDegree, true, Zt, E3}}};

/// Sets the card's strength and modulus in one direction. Returns that strength over the mean strength.
double predict_direction(const Model& model, const Setting& setting, double delivered,
                         const Direction& direction, Card& card) {
  // A chosen floor: a lower strength is refused as no strength at all.
  constexpr double kLeastStrength = 0.05 * kMegapascal;
  const auto strengths_at = [&](const Operation& operation) {
    const double mean = model.predict(Response::strength, operation).value;
    return std::pair(mean, card.basis == Basis::mean
                               ? mean
                               : model.lower_bound(Response::strength, operation, share_below(card.basis)));
  };
  const Operation operation = operate_delivering(model, setting, delivered);
  auto [mean, strength] = strengths_at(operation);
  if (is_known(delivered)) {
    // Whatever the coupons suggest, plastic that is not there carries no load.
    const auto planned = strengths_at(model.operate(setting));
    const double share = std::min(operation.speed_ratio / operation.expected_ratio, 1.0);
    mean = std::min(mean, share * planned.first);
    strength = std::min(strength, share * planned.second);
  }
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

/// Copies the measured values into the card. Mean strengths are multiplied by `share` if the card holds
/// allowables.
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
    // A value that the other card predicted or assumed may belong to another setting.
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

/// Assumes Yt if the card lacks it. Coupons with an unknown or crossed raster may owe their strength to their
/// beads and say nothing of the welds, so Yt is taken to be as low as the strength between layers.
void assume_weak_welds(Card& card) {
  if (card.has(Yt)) return;
  if (!card.has(Zt)) card.set(Zt, round_down(kAssumedUprightRatio * card[Xt], kDigits), Provenance::assumed);
  card.set(Yt, std::min(card[Zt], card[Xt]), Provenance::assumed);
  card.notes.emplace_back(
      "No coupon has all its beads across the load, so the welds in a layer are taken as weak as those "
      "between layers.");
}

std::vector<std::string> notes_on(const Model& model, Setting setting) {
  if (!is_known(setting.temperature)) setting.temperature = model.operate(setting).setting.temperature;
  std::vector<std::string> notes{
      (setting.infill < 1 ? "Printed at " : "Printed solid at ") + describe(setting) + ".",
      fmt::format("Predicted from {} in {}.", count_of(model.record.coupons, "coupon"),
                  std::filesystem::path(model.record.source).filename().string())};
  if (setting.infill < 1)
    notes.push_back(fmt::format("The values are those at {:.0f}% infill, the most that was tested.",
                                100 * setting.infill));
  if (!model.space.unstated().empty())
    notes.push_back("The coupons do not state their " + join(model.space.unstated()) + ".");
  notes.insert(notes.end(), model.record.cautions.begin(), model.record.cautions.end());
  return notes;
}

void assume_from_polymer(const Polymer& polymer, Card& card) {
  if (!card.has(E1)) card.set(E1, polymer.modulus, Provenance::assumed);
  if (!card.has(density)) card.set(density, polymer.density, Provenance::assumed);
  // Where E2 exceeds E1, Poisson's ratio is lowered to keep the stiffness positive definite.
  const double stiffer_across = card.has(E2) ? std::min(1.0, card[E1] / card[E2]) : 1;
  if (!card.has(nu12))
    card.set(nu12, round_down(polymer.poisson_ratio * stiffer_across, kDigits), Provenance::assumed);
}

/// Fills in Xc, Yc and S12 from a card of another setting; see `CardSource::tested`.
void carry_over(const Card& tested, Card& card) {
  const double share = std::min({1.0, card[Xt] / tested[Xt], card[Yt] / tested[Yt]});
  for (const Property strength : {Xc, Yc, S12}) {
    if (!card.has(strength))
      card.set(strength, round_down(share * tested[strength], kDigits), Provenance::predicted);
  }
  card.notes.push_back(
      fmt::format("Predicted Xc, Yc and S12 are {:.3f} of those measured at one setting.", share));
}

}  // namespace

Operation operate_delivering(const Model& model, Setting setting, double delivered) {
  Operation planned = model.operate(setting);
  if (!is_known(delivered) || delivered * planned.mean_speed_fraction >= planned.expected_ratio)
    return planned;
  setting.speed_ratio = std::max(delivered * planned.mean_speed_fraction, kPossibleSpeedRatio.low);
  return model.operate(setting);
}

Card CardSource::card(const Setting& setting, Basis basis) const {
  require_possible(setting);
  return card_as_printed(setting, basis, kMissing);
}

Card CardSource::card_as_printed(const Setting& setting, Basis basis, double delivered) const {
  auto [completed, problem] = model.complete_solid(setting);
  if (!problem.empty())
    throw InputError(
        {}, problem,
        "Check the setting and its units; " + parameter("factors", "NAME=VALUE") + " gives a further factor");
  Card card;
  const Trait* material = completed.trait(kMaterialTrait);
  card.name = material != nullptr ? material->text : model.physics.polymer().name;
  card.basis = basis;
  card.notes = notes_on(model, completed);
  if (is_known(delivered))
    card.notes.push_back(fmt::format("{:.0f}% of the commanded filament was fed.", 100 * delivered));

  const double crossed_angle = layup_angle(completed);
  const bool has_single_direction = model.space.states_angle() && !is_known(crossed_angle);
  if (is_known(crossed_angle)) completed.angle = crossed_angle;
  // The lowest ratio of a predicted strength on the card's basis to its mean.
  double share = HUGE_VAL;
  for (const Direction& direction : kDirections) {
    if (has_single_direction || direction.upright) completed.angle = direction.angle;
    completed.upright = direction.upright;
    const bool covered = model.range.covers_direction(completed);
    if (direction.upright ? !covered : direction.strength == Yt && !has_single_direction) continue;
    const Operation operation = operate_delivering(model, completed, delivered);
    const std::string_view name = describe(direction.strength).name;
    if (model.predicts(Response::strength) && covered) {
      share = std::min(share, predict_direction(model, completed, delivered, direction, card));
      const std::vector<std::string> outside = model.reasons_outside(operation);
      if (outside.empty()) continue;
      card.extrapolated = true;
      card.notes.push_back(fmt::format("{} is extrapolated: {}.", name, join(outside, "; ")));
    } else if (!measured.has(direction.strength) ||
               measured.entry(direction.strength).provenance != Provenance::measured) {
      throw InputError({model.record.source},
                       fmt::format("no coupon of this material and layup has a strength near {}, "
                                   "so {} cannot be predicted",
                                   format_quantity(direction.angle, Dimension::angle), name),
                       "Add such coupons, or give the strength with " +
                           parameter("measured", fmt::format("{}=VALUE", name)));
    }
  }
  if (share == HUGE_VAL)
    throw InputError({model.record.source}, "no coupon has a strength", "Add such coupons");
  add_measured(measured, share, card);
  assume_weak_welds(card);
  assume_from_polymer(model.physics.polymer_at(completed), card);
  if (tested) carry_over(*tested, card);
  return card;
}

}  // namespace beadwise
