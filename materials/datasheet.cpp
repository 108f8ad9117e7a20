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

void believe(Card& card, Property property, double stated, const ValueStatistics& usual, const Trust& trust,
             const Position& where) {
  if (!is_known(stated) || card.has(property)) return;
  const double believed = std::min(stated, usual.estimate * std::exp(trust.reach * usual.uncertainty));
  const double claim = std::max(std::log(believed / usual.estimate), 0.0);
  const double uncertainty =
      std::min(trust.error + (1 - trust.credit) * claim / kNormal95, usual.uncertainty);
  card.set(property, ValueStatistics{believed, uncertainty, usual.scatter}, Provenance::predicted, where);
  if (believed < stated)
    card.notes.push_back(
        fmt::format("The data sheet gives {} {}, which independent labs seldom reach; {} is taken.",
                    describe(property).name, format_quantity(stated, Dimension::stress),
                    format_quantity(believed, Dimension::stress, 3)));
}

}  // namespace

Card with_datasheet(Card card, const Datasheet& sheet, const SpoolLibrary& library) {
  // Allows for the scatter of a polymer whose welds are as strong as its beads.
  constexpr double kMostUprightOverFlat = 1.2;
  for (const auto& [value, property, name] :
       {std::tuple(sheet.flat, Xt, "flat"), {sheet.upright, Zt, "upright"}, {sheet.modulus, E1, "modulus"}}) {
    if (is_known(value))
      require_within(value, describe(property).possible, Dimension::stress, name, sheet.where);
  }
  if (sheet.upright > kMostUprightOverFlat * sheet.flat)
    throw InputError(sheet.where, "the upright strength is far above the flat one",
                     "Check that they are not swapped");
  const Grade& grade = library.grade_of(card.polymer);
  // Nothing speaks for or against the sheet of a polymer that the library lacks.
  const Trust unchecked{HUGE_VAL, HUGE_VAL, 1};
  const Trust flat = !grade.is_listed()   ? unchecked
                     : grade.is_polyamide ? Trust{kUpperQuartile, HUGE_VAL, 0}
                                          : Trust{kNormal95, library.flat_sheet_error, kCreditForBeads};
  believe(card, Xt, sheet.flat, grade.flat, flat, sheet.where);

  const double flat_strength = card.has_statistics(Xt) ? card.entry(Xt).statistics.estimate
                               : card.has(Xt)          ? card[Xt]
                                                       : grade.flat.estimate;
  const ValueStatistics upright{flat_strength * grade.upright_ratio.estimate, grade.upright_ratio.uncertainty,
                                library.upright_scatter.total()};
  believe(card, Zt, sheet.upright, upright,
          {kUpperQuartile, grade.is_polyamide ? HUGE_VAL : library.upright_sheet_error, 0}, sheet.where);

  const double along = modulus_along_beads(grade);
  believe(card, E1, along * sheet.modulus, grade.modulus.times(along),
          grade.is_listed() ? Trust{kNormal95, kModulusSheetError, kCreditForBeads} : unchecked, sheet.where);
  if (is_known(sheet.flat) || is_known(sheet.upright))
    card.evidence = std::max(card.evidence, Evidence::datasheet);
  return card;
}

}  // namespace beadwise
