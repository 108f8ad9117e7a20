#include "envelope/predicted_card.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "learn/screening.hpp"

namespace beadwise {
namespace {

using enum Property;

constexpr int kDigits = 4;

struct Direction {
  double angle;
  Property strength, modulus;
};
constexpr std::array<Direction, 2> kDirections{{{0, Xt, E1}, {90 * kDegree, Yt, E2}}};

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

void assume_from_polymer(const Polymer& polymer, Card& card) {
  if (!card.has(E1)) card.set(E1, polymer.modulus, Provenance::assumed);
  if (!card.has(density)) card.set(density, polymer.density, Provenance::assumed);
  const double stiffer_across = card.has(E2) ? std::min(1.0, card[E1] / card[E2]) : 1;
  if (!card.has(nu12))
    card.set(nu12, round_down(polymer.poisson_ratio * stiffer_across, kDigits), Provenance::assumed);
}

}  // namespace

Card predicted_card(const Model& model, const Setting& setting, Basis basis, const Card& measured) {
  Card card;
  card.name = model.physics.polymer().name;
  card.basis = basis;
  if (const std::string problem = why_impossible(setting, model.physics); !problem.empty()) {
    throw InputError({}, problem, "Check the setting and its units");
  }
  Setting shown = setting;
  if (!is_known(shown.temperature)) shown.temperature = model.temperatures.usual;
  card.notes = {"Printed at " + describe(shown) + ".",
                fmt::format("Predicted from {} in {}.", count_of(model.record.coupons, "coupon"),
                            std::filesystem::path(model.record.source).filename().string())};

  double share = HUGE_VAL;
  for (const Direction& direction : kDirections) {
    shown.angle = direction.angle;
    const Operation operation = model.operate(shown);
    const std::string_view name = describe(direction.strength).name;
    if (model.predicts(Response::strength) && model.range.covers_angle(direction.angle)) {
      share = std::min(share, predict_direction(model, operation, direction, card));
      const std::vector<std::string> outside = model.range.reasons(operation);
      if (!outside.empty())
        card.notes.push_back(fmt::format("{} is extrapolated: {}.", name, join(outside, "; ")));
    } else if (!measured.has(direction.strength) ||
               measured.entry(direction.strength).provenance != Provenance::measured ||
               (direction.strength == Yt && share == HUGE_VAL)) {
      throw InputError({model.record.source},
                       fmt::format("no coupon has a strength near {}, so {} cannot be predicted",
                                   format_quantity(direction.angle, Dimension::angle), name),
                       fmt::format("Add such coupons, or give the strength with --measured {}=VALUE", name));
    }
  }
  add_measured(measured, share, card);
  assume_from_polymer(model.physics.polymer(), card);
  return card;
}

}  // namespace beadwise
