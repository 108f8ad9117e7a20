#pragma once

#include "materials/card.hpp"
#include "materials/spool_library.hpp"

namespace beadwise {

/// The mean values that a maker states for solid bars with walls and ±45° fill. Each may be missing.
struct Datasheet {
  double flat = kMissing;     ///< The tensile strength of a bar printed lying.
  double upright = kMissing;  ///< That of a bar printed standing.
  double modulus = kMissing;  ///< The modulus of the lying bar.
  Position where;
};

/// Sets those of Xt, Zt and E1 that the card lacks from a data sheet, and marks them predicted.
///
/// Makers test their best prints, often annealed. So a value is believed only as far as independent labs
/// reach with the card's polymer, and what it claims beyond their usual result widens its uncertainty. A
/// higher value on the sheet never lowers an allowable. A note tells of each value that is not taken as
/// stated.
Card with_datasheet(Card card, const Datasheet& sheet, const SpoolLibrary& library = spool_library());

}  // namespace beadwise
