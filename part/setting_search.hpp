#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/progress.hpp"
#include "envelope/criteria.hpp"
#include "envelope/predicted_card.hpp"
#include "mechanics/axes.hpp"

namespace beadwise {

/// The stresses that a part must carry, and the limits on its print settings.
struct SearchProblem {
  CardSource source;
  std::optional<Basis> basis;
  const CriterionKind* criterion;
  Setting common;  ///< Shared by all candidates. A layer height or speed given here is not searched.
  std::vector<double> nozzles;  ///< The bore diameters to try; at least one.
  std::span<const Stress> stresses;
  /// Empty if the stresses are in material axes; the raster angle is then not searched.
  std::optional<Vector3> build_direction;
  std::vector<double> raster;     ///< The raster angles of successive layers, turned together.
  double max_force = kMissing;    ///< A limit on the upper end of the extrusion force's 90% interval.
  double min_reserve = kMissing;  ///< The reserve factor that the quickest setting must reach.
  Progress progress;
};

/// One print setting, and how it performs.
struct SettingChoice {
  Setting setting;          ///< Its angle is that by which the whole raster is turned.
  double time = kMissing;   ///< Seconds to print a cubic metre, in passes as long as the coupons'.
  double force = kMissing;  ///< The upper end of the extrusion force's 90% interval.
  Verdict worst;            ///< On the most critical stress.
};

struct SearchResult {
  SettingChoice strongest;
  std::optional<SettingChoice> quickest;  ///< The quickest that reaches `min_reserve`, if any does.
  std::vector<SettingChoice> trade_off;   ///< The Pareto front of time and strength, quickest first.
};

/// Searches the settings within the calibrated range and the feed limits, and refuses if there is none.
///
/// For each nozzle, a grid over layer height and speed is refined around its best points, so a peak narrower
/// than the first grid may be missed. The stresses are held fixed. The search uses a small set of critical
/// stresses; its results are checked against all, and it is repeated if another stress governs.
///
/// A source without a model has one card for all settings, so only its raster is searched.
SearchResult search_settings(const SearchProblem& problem);

}  // namespace beadwise
