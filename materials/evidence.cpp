#include "materials/evidence.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "materials/assumptions.hpp"
#include "materials/sample.hpp"

namespace beadwise {
namespace {

using enum Property;

/// The strengths at 45° have no statistics, and follow the tensile strength that falls most.
double share_at_45_degrees(const Card& card) {
  double share = 1;
  for (const Property strength : {Xt, Yt})
    share = std::fmin(share, card[strength] / card.entry(strength).statistics.estimate);
  return share;
}

bool is_at_45_degrees(const PropertyInfo& info) {
  return info.section == "strength" && !takes_statistics(info.property);
}

/// Puts each strength that has statistics on the basis, and with them those at 45°.
void change_basis(Card& card, Basis basis) {
  const double earlier_share = share_at_45_degrees(card);
  card.basis = basis;
  card.holds_estimates = basis == Basis::mean;
  for (const PropertyInfo& info : all_properties()) {
    const CardValue value = card.entry(info.property);
    if (card.has_statistics(info.property))
      card.set(info.property, value.statistics, value.provenance, value.where);
    if (is_at_45_degrees(info) && card.has(info.property))
      card.set(info.property, value.value * share_at_45_degrees(card) / earlier_share, value.provenance,
               value.where);
  }
}

}  // namespace

Card card_of_name(std::string_view polymer) {
  const Grade& grade = spool_library().grade_of(polymer);
  if (!grade.is_listed())
    throw InputError({}, "the library has no " + quote(polymer),
                     "Choose a name that `beadwise materials` lists");
  Card card;
  card.name = card.polymer = grade.name;
  card.evidence = Evidence::name;
  card.basis = Basis::b;
  card.provisional = true;
  if (fold(polymer) != fold(grade.name))
    card.notes.push_back(fmt::format("{} is taken as {}.", one_line(polymer), grade.name));
  return with_assumptions(std::move(card));
}

Card as_allowables(Card card, Basis basis) {
  for (const Property strength : kStrengths) {
    CardValue value = card.entry(strength);
    if (!card.has(strength) || card.has_statistics(strength) || value.provenance == Provenance::assumed)
      continue;
    value.statistics = statistics_of({value.value}, strength);
    card.set(strength, value);
  }
  card.provisional = true;
  change_basis(card, basis);
  return card;
}

Card on_basis(Card card, Basis basis) {
  card = with_assumptions(std::move(card));
  if (card.basis == basis && (basis != Basis::mean || card.holds_estimates)) return card;
  if (card.basis == Basis::mean && basis != Basis::mean) return as_allowables(std::move(card), basis);
  if (card.basis != Basis::mean && !card.has_estimates())
    throw InputError(card.where,
                     "the card's allowables have no estimates, so they cannot be put on another basis",
                     "Use the card as it is, or give the means that were measured");
  // A typed assumption may be a low bound, which must not pass for an estimate.
  if (!card.has_estimates()) card = with_assumptions(without_assumed_strengths(std::move(card)));
  if (!card.has_estimates())
    throw InputError(card.where, "Xt or Yt is assumed and has no estimate",
                     "Use the card as it is, or name its polymer and leave that value out");
  change_basis(card, basis);
  return card;
}

void add_measured(const Card& measured, Card& card) {
  for (const PropertyInfo& info : all_properties()) {
    const Property property = info.property;
    CardValue given = measured.entry(property);
    // A value that the other card predicted or assumed may belong to another setting.
    if (!measured.has(property) || given.provenance != Provenance::measured) continue;
    if (info.section != "interaction")
      require_within(given.value, info.possible, info.dimension, info.name, given.where);
    const bool is_strength = info.section == "strength";
    const bool is_mean = measured.basis_of(property, given.provenance) == Basis::mean;
    if (is_strength) card.evidence = std::max(card.evidence, Evidence::coupons);
    if (takes_statistics(property) && (is_mean || measured.has_statistics(property))) {
      if (!measured.has_statistics(property)) given.statistics = statistics_of({given.value}, property);
      card.set(property, given.statistics, given.provenance, given.where);
      if (property == Xt || property == Yt) card.provisional = true;
      continue;
    }
    if (is_strength && measured.basis == Basis::b && card.basis == Basis::a)
      throw InputError(measured.where, "these B-basis values cannot go into an A-basis card",
                       "Give means or A-basis values");
    if (is_at_45_degrees(info) && is_mean) given.value *= share_at_45_degrees(card);
    // Nothing above a typed allowable is known, so it stands as its own estimate.
    if (takes_statistics(property)) given.statistics = {given.value};
    card.set(property, given);
  }
}

Card without_assumed_stiffness(Card card) {
  for (const Property derived : {E2, E3, nu12, nu13, nu23, G12, G13, G23}) {
    if (card.entry(derived).provenance == Provenance::assumed) card.unset(derived);
  }
  return card;
}

Card with_measured(Card card, const Card& measured) {
  const auto has_any = [&](const auto& properties) {
    return std::ranges::any_of(properties, [&](Property property) { return measured.has(property); });
  };
  const auto estimate = [&](Property strength) { return card.entry(strength).statistics.estimate; };
  const std::array earlier{estimate(Xt), estimate(Yt)};
  if (has_any(kStrengths)) card = without_assumed_strengths(std::move(card));
  if (has_any(kModuli)) card = without_assumed_stiffness(std::move(card));
  add_measured(measured, card);
  // Coupons that fall short of a data sheet or a model speak against its Zt too.
  const double share = std::fmin(std::fmin(estimate(Xt) / earlier[0], estimate(Yt) / earlier[1]), 1);
  if (card.has_statistics(Zt) && card.entry(Zt).provenance == Provenance::predicted && share < 1) {
    card.set(Zt, card.entry(Zt).statistics.times(share), Provenance::predicted);
    card.notes.push_back(
        fmt::format("Zt is lowered to {:.2f} of its prediction, as the measured strengths are.", share));
  }
  return with_assumptions(std::move(card));
}

double allowable_stiffness_share(const Card& card) {
  const CardValue& modulus = card.entry(E1);
  const Basis basis = card.basis_of(Xt, modulus.provenance);
  return card.has_statistics(E1) ? modulus.statistics.on(basis) / modulus.statistics.estimate : 1;
}

std::string describe_evidence(const Card& card) {
  // In the order of `Evidence`.
  constexpr std::array kSteps{"the polymer's name alone", "a data sheet", "measured strengths",
                              "a calibrated model"};
  const auto step = static_cast<std::size_t>(card.evidence);
  std::string text =
      fmt::format("The card stands on {} (step {} of {}).", kSteps.at(step), step + 1, kSteps.size());
  if (card.evidence == Evidence::model && card.basis != Basis::mean && !card.provisional)
    text += " Only the tensile strengths that it predicts are basis values; the others are provisional.";
  const bool uses_library = std::ranges::any_of(kStrengths, [&](Property strength) {
    return card.entry(strength).provenance == Provenance::assumed && card.has_statistics(strength);
  });
  if (!uses_library) return text;
  const Grade& grade = spool_library().grade_of(card.polymer);
  text += " Assumed strengths rest on " + describe_sources(grade);
  return text + (grade.is_listed() || card.polymer.empty()
                     ? "."
                     : ", as the library has no " + quote(card.polymer) + ".");
}

}  // namespace beadwise
