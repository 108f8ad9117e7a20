#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "envelope/export/inscribed.hpp"
#include "materials/card.hpp"

namespace beadwise {

/// A consistent system of units for a solver's input. The solvers themselves know no units.
struct UnitSystem {
  std::string_view name;
  std::string_view description;
  double stress;   ///< The unit of stress, in Pa.
  double density;  ///< The unit of density, in kg/m^3.
};

std::span<const UnitSystem> unit_systems();

/// The input of a solver's writer: a complete card, and the units and number to write it with.
struct ExportJob {
  Card card;
  UnitSystem units = unit_systems().front();
  std::size_t number = 1;  ///< The material's number, for solvers that number materials.

  /// A value of the card in the job's units.
  [[nodiscard]] double operator[](Property property) const;
  /// The Tsai-Wu surface inside the card's SSIC envelope. It is found by a search on each call.
  [[nodiscard]] InscribedTsaiWu inscribed(bool plane_stress) const;
  /// The card's name, reduced to what every solver accepts: up to 32 ASCII letters, digits, hyphens and
  /// underscores, starting with a letter.
  [[nodiscard]] std::string material_name() const;
  /// Comment lines that give the card's name, units and basis and the provenance of each value, followed by
  /// `more`. Each starts with the solver's `comment_mark`.
  [[nodiscard]] std::string header(std::string_view comment_mark,
                                   const std::vector<std::string>& more = {}) const;
};

/// The files that a writer produces.
struct Export {
  std::string text;       ///< The contents of the material file.
  std::string companion;  ///< The contents of a second file, for a format that has one.
  /// The Tsai-Wu surface that was written in place of the envelope, for a format that needs one.
  std::optional<InscribedTsaiWu> inscribed;
};

/// A sentence on how much strength the inscribed surface gives up.
std::string describe(const InscribedTsaiWu& inscribed);

}  // namespace beadwise
