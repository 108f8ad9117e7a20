#pragma once

#include "materials/records/sensor_log.hpp"
#include "part/toolpath/layer_strength.hpp"

namespace beadwise {

struct ToolpathOptions {
  /// Its nozzle and temperature, if known, take the place of the G-code's. Its traits are the further factors
  /// of the print.
  Setting common;
  double filament_diameter =
      kMissing;               ///< Replaces the G-code's. If neither is known, the model's or 1.75 mm is used.
  std::string filament_type;  ///< Replaces the G-code's, such as "ABS".
  std::optional<SensorLog> log;  ///< The log of the finished print, for its strength as printed.
};

/// Sorts the beads of a print into classes of one setting.
///
/// Refuses a print that was sliced for another polymer than the source's, and a print of which a model
/// cannot predict most beads. Move a large print in to save its copy.
Toolpath prepare_toolpath(Gcode gcode, const CardSource& source, const ToolpathOptions& options = {});

/// How a material's cards become failure criteria.
struct StrengthOptions {
  std::optional<Basis> basis;  ///< As in `CardSource::card`.
  const CriterionKind* criterion = &criterion_kinds().front();
};

struct PrintedLayers {
  std::vector<LayerStrength> layers;
  std::size_t weakest = 0;           ///< An index into `layers`.
  std::optional<Card> weakest_card;  ///< Empty if the source gives that layer no strength.
};

/// The strength of each layer as it was printed, and the card of the weakest.
PrintedLayers assess_layers(const Toolpath& path, const CardSource& source,
                            const StrengthOptions& options = {});

}  // namespace beadwise
