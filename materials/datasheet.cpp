#include "materials/datasheet.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "materials/assumptions.hpp"

namespace beadwise {
namespace {

using enum Property;

/// How far a stated value is trusted.
struct Trust {
  double reach;   ///< The most that is believed, in standard deviations above the library's estimate.
  double error;   ///< The uncertainty of a value that claims no more than that estimate.
  double credit;  ///< The share of a higher claim that raises the allowable.
};

// Chosen values. Sheets state flat strengths and moduli about right, but flatter the welds, and any strength
// of a polyamide, which they test dry.
constexpr double kUpperQuartile = 0.674;
constexpr double kCreditForBeads = 0.5;
constexpr double kModulusSheetError = 0.12;

/// A line of a data sheet. The card's `property` is `factor` times its value.
struct Claim {
  std::string_view name;
  double stated;
  Property property;
  double factor = 1;
};

void believe(const Claim& claim, const ValueStatistics& usual, const Trust& trust, const Position& where,
             Card& card) {
  if (!is_known(claim.stated)) return;
  require_within(claim.stated, describe(claim.property).possible, Dimension::stress, claim.name, where);
  const std::string text = fmt::format("The data sheet gives {} = {}", claim.name,
                                       format_quantity(claim.stated, Dimension::stress));
  if (card.has(claim.property))
    return card.notes.push_back(
        fmt::format("{}, and the card's own {} is used instead.", text, describe(claim.property).name));
  const double believed = std::min(claim.stated, usual.estimate * std::exp(trust.reach * usual.uncertainty));
  const double excess = std::max(std::log(believed / usual.estimate), 0.0);
  const double uncertainty =
      std::min(trust.error + (1 - trust.credit) * excess / kNormal95, usual.uncertainty);
  card.set(claim.property, ValueStatistics{claim.factor * believed, uncertainty, usual.scatter},
           Provenance::predicted, where);
  if (believed < claim.stated)
    card.notes.push_back(fmt::format("{}, which independent labs seldom reach; {} is taken.", text,
                                     format_quantity(believed, Dimension::stress, 3)));
}

double estimate_of(const Card& card, Property strength) {
  return card.has_statistics(strength) ? card.entry(strength).statistics.estimate : card[strength];
}

}  // namespace

Card with_datasheet(Card card, const Datasheet& sheet, const SpoolLibrary& library) {
  // Allows for the scatter of a polymer whose welds are as strong as its beads.
  constexpr double kMostUprightOverFlat = 1.2;
  // The highest claim of 53 sheets is 168 MPa.
  constexpr double kStrongestUnlisted = 250 * kMegapascal;
  if (sheet.upright > kMostUprightOverFlat * sheet.flat)
    throw InputError(sheet.where, "the upright strength is far above the flat one",
                     "Check that they are not swapped");
  const Grade& grade = library.grade_of(card.polymer);
  if (!grade.is_listed() && sheet.flat > kStrongestUnlisted)
    throw InputError(sheet.where, "the flat strength is beyond any filament without continuous fibres",
                     "Check it, or give it as Xt under [strength]");
  // Nothing speaks for or against the sheet of a polymer that the library lacks.
  const Trust unchecked{HUGE_VAL, HUGE_VAL, 1};
  const Trust flat = !grade.is_listed()   ? unchecked
                     : grade.is_polyamide ? Trust{kUpperQuartile, HUGE_VAL, 0}
                                          : Trust{kNormal95, library.flat_sheet_error, kCreditForBeads};
  believe({"flat", sheet.flat, Xt}, grade.flat, flat, sheet.where, card);

  // `fmin` passes over a Yt that the card lacks.
  const double welded = std::fmin(card.has(Xt) ? estimate_of(card, Xt) : grade.flat.estimate,
                                  estimate_of(card, Yt) / usual_yt_over_xt(grade));
  const ValueStatistics upright{welded * grade.upright_ratio.estimate, grade.upright_ratio.uncertainty,
                                library.upright_scatter.total()};
  believe({"upright", sheet.upright, Zt}, upright,
          {kUpperQuartile, grade.is_polyamide ? HUGE_VAL : library.upright_sheet_error, 0}, sheet.where,
          card);
  believe({"modulus", sheet.modulus, E1, modulus_along_beads(grade)}, grade.modulus,
          grade.is_listed() ? Trust{kNormal95, kModulusSheetError, kCreditForBeads} : unchecked, sheet.where,
          card);
  if (is_known(sheet.flat) || is_known(sheet.upright))
    card.evidence = std::max(card.evidence, Evidence::datasheet);
  return card;
}

}  // namespace beadwise
