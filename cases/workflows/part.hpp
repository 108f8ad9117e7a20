#pragma once

#include "cases/workflows/toolpath.hpp"
#include "envelope/check/assessment.hpp"
#include "part/breaking_load.hpp"
#include "part/part_solver.hpp"

namespace beadwise {

// From a toolpath and a mesh to the load that breaks the part: `map_part`, and then `check_part`.

inline constexpr Range kPossibleLayerTime{0.1, 1e4};

struct MappingOptions {
  StrengthOptions strengths;
  PlacementHint placement;
  /// The layer time of the upright coupons that gave Zt. Layers that take longer bond less.
  double coupon_layer_time = 2;
  Progress progress;
};

/// A mesh with the beads of a print in it.
struct MappedPart {
  PrintedPart part;
  Setting setting;          ///< The print setting of the commonest beads.
  double glass_transition;  ///< The glass transition temperature of their polymer.
  std::size_t beads = 0;
  std::size_t not_solid = 0;      ///< The number of elements that are less than solid.
  std::size_t extrapolated = 0;   ///< The number of elements with beads outside the calibrated range.
  double least_healing = 1;       ///< The lowest factor between layers for a layer time above the coupons'.
  std::vector<Finding> findings;  ///< Includes the findings of the toolpath and of the FE model.
};

/// Gives each element the beads that the toolpath lays into it. The mesh is in mm, and of solid elements.
/// Refuses a mesh that does not overlay the print, or that fits it in several ways.
MappedPart map_part(const Toolpath& path, const CardSource& source, const FeModel& model,
                    const MappingOptions& options = {});

struct PartCheckOptions {
  bool buckling = true;
  double load = kMissing;         ///< The force that some load case is meant to apply; an error if none does.
  double min_reserve = kMissing;  ///< See `Assessment::falls_short`.
  Progress progress;
};

struct PartCheck {
  FieldCheck field;  ///< The check of each element against the allowables.
  Assessment assessment;
  /// The best estimates of the commonest beads. Empty if the material has none; nothing is then `breaking`.
  std::optional<Card> mean_card;
  std::vector<double> loads;  ///< The force of each load case; missing where it has none.
  BreakingFactor breaking;    ///< Predicted from the best estimates, so it is not a design value.
  /// The force that `breaking` multiplies. Missing if its load case has none, or changes the temperature.
  double load = kMissing;

  [[nodiscard]] double breaking_load() const { return breaking.mean * load; }
};

/// Solves each step of the model, checks each element in each direction of its beads, and predicts the load
/// that breaks or buckles the part. `model` is the one that was mapped, in mm, N and MPa.
PartCheck check_part(const MappedPart& mapped, const FeModel& model, const PartSolver& solver,
                     const PartCheckOptions& options = {});

}  // namespace beadwise
