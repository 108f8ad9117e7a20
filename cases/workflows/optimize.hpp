#pragma once

#include "cases/workflows/toolpath.hpp"
#include "part/setting_search.hpp"

namespace beadwise {

struct OptimizeOptions {
  StrengthOptions strengths;
  Setting fixed;                ///< What it states is not searched. Its traits are the further factors.
  std::vector<double> nozzles;  ///< If empty, the tested ends and each tenth of a millimetre between them.
  /// For stresses in global axes. Without it they are in material axes, and the raster is not searched.
  std::optional<Vector3> build_direction;
  std::vector<double> raster{0};  ///< The pattern of layer angles that is turned.
  double max_force = kMissing;    ///< For the upper end of the extrusion force's 90% interval.
  double min_reserve =
      kMissing;  ///< If given, the quickest setting that has it is chosen; else the strongest.
  std::vector<Finding>
      findings;  ///< From reading the stresses. One that leaves a gap makes the result fall short.
  Progress progress;
};

struct OptimizedSetting {
  SettingChoice chosen;
  Card card;                             ///< Of that setting.
  std::vector<SettingChoice> trade_off;  ///< From quick to strong.
  bool is_quickest;                      ///< False if the strongest was chosen.
  bool has_gap;                          ///< Some stresses of the part were not among those given.
  bool falls_short;                      ///< `min_reserve` was given, and is not shown for all stresses.
};

/// Searches the calibrated range for the print setting that suits these stresses. They are held fixed, so
/// solve and check the result again. Buckling is not considered.
OptimizedSetting optimize_setting(const CardSource& source, std::span<const Stress> stresses,
                                  const OptimizeOptions& options = {});

/// The angles of the layers of a choice, each from 0 to under 180°.
std::vector<double> raster_of(const SettingChoice& choice, std::vector<double> pattern);

}  // namespace beadwise
