#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "materials/card.hpp"

namespace beadwise {

/// A consistent system of units for a solver, which knows none itself.
struct UnitSystem {
  std::string_view name;
  std::string_view description;
  double stress;  ///< Its units in SI.
  double density;
};

std::span<const UnitSystem> unit_systems();

/// What a writer needs: a complete card, and how to express it.
struct ExportJob {
  Card card;
  UnitSystem units = unit_systems().front();

  /// A value of the card in the job's units.
  [[nodiscard]] double operator[](Property property) const;
  /// The card's name in the letters, digits and underscores that every solver accepts.
  [[nodiscard]] std::string material_name() const;
  /// Lines that say what the card is and where each value came from, each behind the solver's comment mark.
  [[nodiscard]] std::string header(std::string_view comment_mark,
                                   const std::vector<std::string>& more = {}) const;
};

struct SolverFormat {
  std::string_view name;
  std::string_view extension;
  std::string (*write)(const ExportJob& job);
};

std::span<const SolverFormat> solver_formats();

/// `*MATERIAL` with orthotropic engineering constants. Abaqus reads it too.
std::string calculix_card(const ExportJob& job);

}  // namespace beadwise
