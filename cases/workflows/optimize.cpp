#include "cases/workflows/optimize.hpp"

#include "mechanics/loads/load_case.hpp"

namespace beadwise {
namespace {

/// The tested ends, and the tenths of a millimetre between them.
std::vector<double> calibrated_nozzles(const Model& model) {
  const Range tested = model.range.tested("nozzle");
  std::vector<double> nozzles{tested.low};
  // The margins of 0.01 tenths keep rounding from listing a tested end twice.
  for (long tenths = std::lround(std::floor(tested.low * 1e4 + 1.01));
       static_cast<double>(tenths) < tested.high * 1e4 - 0.01; ++tenths)
    nozzles.push_back(static_cast<double>(tenths) / 1e4);
  if (tested.high > tested.low) nozzles.push_back(tested.high);
  return nozzles;
}

}  // namespace

OptimizedSetting optimize_setting(CardSource source, std::span<const Stress> stresses,
                                  const OptimizeOptions& options) {
  require_possible(options.fixed);
  for (const double nozzle : options.nozzles) require_possible({.nozzle = nozzle});
  require_raster(options.raster);
  if (options.build_direction) require_direction(*options.build_direction, "build_direction");
  if (!options.build_direction && options.raster != std::vector{0.0})
    throw MissingParameter("build_direction", "raster angles turn about it");
  if (is_known(options.max_force) && (source.model == nullptr || !source.model->predicts(Response::force)))
    throw ParameterError("max_force", "needs coupons with a measured force", "Remove it");
  if (largest_component(stresses) == 0) refuse_zero_stresses({});

  std::vector<double> nozzles =
      is_known(options.fixed.nozzle) ? std::vector{options.fixed.nozzle} : options.nozzles;
  if (source.model != nullptr) {
    if (nozzles.empty()) nozzles = calibrated_nozzles(*source.model);
    if (!source.measured_at) source.measured_at = usual_setting(*source.model, options.fixed);
  }
  const auto& [basis, criterion] = options.strengths;
  SearchResult found =
      search_settings({source, basis, criterion, options.fixed, nozzles, stresses, options.build_direction,
                       options.raster, options.max_force, options.min_reserve, options.progress});
  OptimizedSetting result{.chosen = found.quickest.value_or(found.strongest),
                          .trade_off = std::move(found.trade_off),
                          .is_quickest = found.quickest.has_value(),
                          .has_gap = std::ranges::any_of(options.findings, &Finding::leaves_gap)};
  result.falls_short = is_known(options.min_reserve) && (!result.is_quickest || result.has_gap);
  result.card = source.card(result.chosen.setting, basis);
  result.card.criterion = criterion->name;
  return result;
}

std::vector<double> raster_of(const SettingChoice& choice, std::vector<double> pattern) {
  // The angles are rounded to 0.001°, and two full turns make them positive.
  for (double& angle : pattern)
    angle =
        std::fmod(std::round((angle + choice.setting.angle) / kDegree * 1000) / 1000 + 720, 180) * kDegree;
  return pattern;
}

}  // namespace beadwise
