#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/progress.hpp"
#include "envelope/criteria.hpp"
#include "envelope/predicted_card.hpp"
#include "mechanics/axes.hpp"

namespace beadwise {

struct SearchProblem {
  CardSource source;
  Basis basis;
  const CriterionKind* criterion;
  Setting common;  ///< A layer height, nozzle or speed that it has is not searched.
  std::vector<double> nozzles;
  std::span<const Stress> stresses;
  std::optional<Vector3> build;  ///< Empty for stresses in material axes, whose raster is then not searched.
  std::vector<double> pattern;   ///< The angles of the layers, which are turned together.
  double most_force = kMissing;  ///< For the upper end of the force's 90% interval.
  double least_reserve = kMissing;
  Progress progress;
};

struct SettingChoice {
  Setting setting;         ///< Its angle is the turn of the pattern.
  double time = kMissing;  ///< To lay a cubic metre, in passes as long as the coupons'.
  double force = kMissing;
  Verdict worst;
};

struct SearchResult {
  SettingChoice strongest;
  std::optional<SettingChoice> quickest;  ///< Of those that have the least reserve factor.
  std::vector<SettingChoice> trade_off;   ///< From quick to strong, with none that another beats in both.
};

/// Searches the settings that lie within the calibrated range and the limits of the feed. For each nozzle a
/// grid over layer height and speed is narrowed around its best points. The stresses are held fixed. Only
/// those that ever govern take part in the search, and each result is checked against all. Refuses if no
/// setting is allowed.
SearchResult search_settings(const SearchProblem& problem);

}  // namespace beadwise
