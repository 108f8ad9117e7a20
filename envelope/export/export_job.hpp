#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "envelope/export/inscribed.hpp"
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
  std::size_t number = 1;  ///< Of the material, for solvers that number them.

  /// A value of the card in the job's units.
  [[nodiscard]] double operator[](Property property) const;
  /// The Tsai-Wu surface inside the card's SSIC envelope.
  [[nodiscard]] InscribedTsaiWu inscribed(bool plane_stress) const;
  /// The card's name in the letters, digits and underscores that every solver accepts.
  [[nodiscard]] std::string material_name() const;
  /// Lines that say what the card is and where each value came from, each behind the solver's comment mark.
  [[nodiscard]] std::string header(std::string_view comment_mark,
                                   const std::vector<std::string>& more = {}) const;
};

struct Export {
  std::string text;
  std::string companion;  ///< A second file, for a format that has one.
  /// The Tsai-Wu surface that the text holds in place of the envelope.
  std::optional<InscribedTsaiWu> inscribed;
};

/// Says what an inscribed surface gives up.
std::string describe(const InscribedTsaiWu& inscribed);

}  // namespace beadwise
