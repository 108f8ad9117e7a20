#pragma once

#include "cases/workflows/toolpath.hpp"
#include "part/setting_search.hpp"

namespace beadwise {

struct OptimizeOptions {
  StrengthOptions strengths;
  Setting fixed;                ///< The settings that are held fixed. Its traits are the further factors.
  std::vector<double> nozzles;  ///< If empty, the tested ends and each tenth of a millimetre between them.
  /// The build direction, for stresses in global axes. Without it they are in material axes, and the raster
  /// is not searched.
  std::optional<Vector3> build_direction;
  std::vector<double> raster{0};  ///< The layer angles, which the search turns as a whole.
  double max_force = kMissing;    ///< The limit on the upper end of the extrusion force's 90% interval.
  /// The required reserve factor. The quickest setting that has it is chosen. If it is missing, or no setting
  /// has it, the strongest is chosen.
  double min_reserve = kMissing;
  /// The findings from reading the stresses. With one that `leaves_gap`, no `min_reserve` counts as shown.
  std::vector<Finding> findings;
  Progress progress;
};

struct OptimizedSetting {
  SettingChoice chosen;
  Card card;                             ///< The card of the chosen setting.
  std::vector<SettingChoice> trade_off;  ///< The best settings, from the quickest to the strongest.
  bool is_quickest;                      ///< False if the strongest was chosen.
  bool has_gap;                          ///< Some stresses of the part were not among those given.
  bool falls_short;                      ///< `min_reserve` was given, and is not shown for all stresses.
};

/// Searches the calibrated range for the print setting that suits these stresses. They are held fixed, so
/// solve and check the result again. Buckling is not considered. Measured values belong to the
/// `usual_setting`, unless the source says otherwise. Without a model, only the raster is searched.
OptimizedSetting optimize_setting(CardSource source, std::span<const Stress> stresses,
                                  const OptimizeOptions& options = {});

/// The angles of the layers of a choice, each from 0 to under 180°.
std::vector<double> raster_of(const SettingChoice& choice, std::vector<double> pattern);

}  // namespace beadwise
