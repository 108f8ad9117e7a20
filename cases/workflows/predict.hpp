#pragma once

#include "learn/explain/explanation.hpp"

namespace beadwise {

/// Completes a setting for the model. An impossible measured filament speed is dropped, and reported in
/// `findings`. Refuses a setting that the model cannot predict. `where` is its position for messages.
Setting checked_setting(const Model& model, Setting setting, const Position& where,
                        std::vector<Finding>& findings);

/// As `checked_setting`, for each of a list. Its messages give the list's `name` and the setting's number,
/// from 1.
std::vector<Setting> checked_settings(const Model& model, std::span<const Setting> settings,
                                      const std::string& name, std::vector<Finding>& findings);

struct SettingPredictions {
  std::vector<Predictions> rows;  ///< One for each setting.
  std::vector<Finding> findings;  ///< The line of each is the number of its setting, from 1.
};

/// Force, strength and modulus at each setting, with the 90% interval of a new coupon. These are means, not
/// allowables: `predict_envelope` gives those.
SettingPredictions predict_settings(const Model& model, std::span<const Setting> settings);

/// The Shapley values of the predictions at `settings`, against an even sample of 100 of `background`.
/// Without a background the settings are compared with each other.
Explanations explain_settings(const Model& model, std::span<const Setting> settings,
                              std::span<const Setting> background = {}, const ShapleyOptions& options = {});
/// A chosen limit. The time of `explain_settings` grows in proportion to it.
inline constexpr std::size_t kMostBackground = 100;

}  // namespace beadwise
