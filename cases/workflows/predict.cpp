#include "cases/workflows/predict.hpp"

#include "core/parallel.hpp"
#include "learn/screening/screening.hpp"

namespace beadwise {

Setting checked_setting(const Model& model, Setting setting, const Position& where,
                        std::vector<Finding>& findings) {
  require_possible(setting, where);
  CompletedSetting completed = model.complete(std::move(setting));
  if (!completed.problem.empty())
    throw InputError(where, completed.problem, "Correct the value or its unit, or remove the row");
  if (std::string problem = set_aside_impossible_feed(completed.setting, model.physics); !problem.empty())
    findings.push_back({where, std::move(problem)});
  return std::move(completed.setting);
}

std::vector<Setting> checked_settings(const Model& model, std::span<const Setting> settings,
                                      const std::string& name, std::vector<Finding>& findings) {
  std::vector<Setting> checked;
  checked.reserve(settings.size());
  for (const Setting& setting : settings)
    checked.push_back(checked_setting(model, setting, {name, checked.size() + 1}, findings));
  return checked;
}

SettingPredictions predict_settings(const Model& model, std::span<const Setting> settings) {
  constexpr std::size_t kSettingsPerTask = 256;
  SettingPredictions result{std::vector<Predictions>(settings.size())};
  const std::vector<Setting> checked = checked_settings(model, settings, "settings", result.findings);
  parallel_chunks(checked.size(), kSettingsPerTask, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) result.rows[i] = model.predict(checked[i]);
  });
  return result;
}

Explanations explain_settings(const Model& model, std::span<const Setting> settings,
                              std::span<const Setting> background, const ShapleyOptions& options) {
  if (settings.empty()) throw ParameterError("settings", "is empty", "Give one or more");
  if (settings.size() < 2 && background.empty())
    throw MissingParameter("background", "one setting needs others to be compared with");
  std::vector<Finding> ignored;
  const std::vector<Setting> explained = checked_settings(model, settings, "settings", ignored);
  const std::vector<Setting> usual =
      background.empty() ? explained : checked_settings(model, background, "background", ignored);
  return explain(model, explained, select(usual, even_sample(usual.size(), kMostBackground)), options);
}

}  // namespace beadwise
