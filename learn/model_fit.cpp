#include "learn/model_fit.hpp"

#include <algorithm>
#include <map>

#include "core/numeric/statistics.hpp"
#include "core/parallel.hpp"
#include "learn/model/coupon_groups.hpp"
#include "learn/model/other_tests.hpp"
#include "learn/model/residual_fit.hpp"
#include "learn/screening/audit.hpp"
#include "learn/screening/screening.hpp"
#include "materials/coupon_tests.hpp"
#include "solver/calibration/calibration.hpp"

namespace beadwise {
namespace {

/// The mean of `value` over the coupons for which it is known.
template <class Value>
double mean_over(const CouponTable& table, const PrintGroup& print, const Value& value) {
  std::vector<double> values;
  for (const std::size_t i : print) {
    if (const double number = value(table.coupons[i]); is_known(number)) values.push_back(number);
  }
  return mean(values);
}

/// One print as the calibration sees it: its mean temperature, speed ratio and responses on the link's scale.
PrintMean print_mean(const CouponTable& table, const PrintGroup& print, const Model& model) {
  PrintMean result{table.coupons[print.front()].setting};
  const double temperature = mean_over(table, print, [](const Coupon& c) { return c.setting.temperature; });
  result.setting.temperature = model.temperatures.effective(temperature);
  result.setting.feed = kMissing;
  result.setting.speed_ratio =
      mean_over(table, print, [&](const Coupon& c) { return model.physics.measured_ratio(c.setting); });
  for (const ResponseInfo& response : kResponses) {
    result.linked[response.value] = mean_over(table, print, [&](const Coupon& coupon) {
      return model.physics.link(response.value).forward(measured(coupon, response.value, model.physics));
    });
  }
  return result;
}

/// Calibrates on an evenly spaced sample of a large table, as a few dozen constants gain little from more.
/// The residual is fitted to the whole table.
void calibrate_physics(Model& model, const CouponTable& table, const std::vector<SettingGroup>& groups) {
  // Chosen limits, which trade the precision of the constants against the time of the fit.
  constexpr std::size_t kMostSettings = 1000;
  constexpr std::size_t kMostPrints = 3000;
  const std::size_t settings = std::min(groups.size(), kMostSettings);
  std::vector<Condition> conditions(settings);
  for (std::size_t i = 0; i < settings; ++i) {
    const SettingGroup& group = groups[i * groups.size() / settings];
    const std::size_t prints = std::min(group.size(), kMostPrints / settings);
    for (std::size_t j = 0; j < prints; ++j)
      conditions[i].push_back(print_mean(table, group[j * group.size() / prints], model));
  }
  const auto summaries = calibrate(model.physics, conditions);
  for (const ResponseInfo& response : kResponses)
    model.estimates[response.value] = summaries[response.value].estimates;
}

/// A setting as it is known before printing.
Setting as_planned(Setting setting, const Model& model) {
  setting.feed = setting.speed_ratio = kMissing;
  if (!model.temperatures.is_factor) setting.temperature = kMissing;
  return setting;
}

/// What the physics misses at one setting, print by print. With `sensed`, the physics is given the sensor
/// values.
SettingResiduals setting_residuals(const Model& model, const CouponTable& table, const SettingGroup& group,
                                   Response response, bool sensed) {
  const ProcessModel& physics = model.physics;
  SettingResiduals result;
  double coupons = 0;
  for (const PrintGroup& print : group) {
    PrintResiduals residuals;
    for (const std::size_t i : print) {
      const Coupon& coupon = table.coupons[i];
      const double value = measured(coupon, response, physics);
      if (!is_known(value)) continue;
      const Operation operation = model.operate(sensed ? coupon.setting : as_planned(coupon.setting, model));
      double linked = 0;
      const Site site = model.site(response, operation, linked);
      // Welford's update of the mean and the sum of squares. A row may be the mean of `count` coupons.
      const double step = physics.link(response).forward(value) - linked - residuals.mean;
      const auto count = static_cast<double>(coupon.count);
      residuals.freedom += residuals.count > 0 ? 1 : 0;
      residuals.count += coupon.count;
      const double share = count / static_cast<double>(residuals.count);
      residuals.mean += step * share;
      residuals.squares += step * step * count * (1 - share);
      if (const double spread = deviation(coupon, response) * physics.link(response).slope(value);
          is_known(spread)) {
        residuals.squares += (count - 1) * spread * spread;
        residuals.freedom += coupon.count - 1;
      }
      // The site of the setting is the running mean of its rows' sites.
      if (++coupons == 1) result.site = site;
      result.site.blend(site, 1 / coupons);
    }
    if (residuals.count > 0) result.prints.push_back(residuals);
  }
  return result;
}

std::optional<ResidualProcess> learn_residual(const Model& model, const CouponTable& table,
                                              const std::vector<SettingGroup>& groups, Response response,
                                              bool sensed) {
  std::vector<SettingResiduals> settings;
  for (const SettingGroup& group : groups) {
    SettingResiduals residuals = setting_residuals(model, table, group, response, sensed);
    if (!residuals.prints.empty()) settings.push_back(std::move(residuals));
  }
  if (settings.empty()) return std::nullopt;
  return fit_residuals(std::move(settings), stage_of(response).scatter);
}

void learn_residuals(Model& model, const CouponTable& table, const std::vector<SettingGroup>& groups) {
  const bool has_sensors =
      std::ranges::any_of(table.coupons, [](const Coupon& c) { return c.setting.is_sensed(); });
  // Two jobs for each response: the planned process at an even index, and the sensed one after it.
  std::array<std::optional<ResidualProcess>, 2 * kResponses.size()> processes;
  parallel_for(processes.size(), [&](std::size_t job) {
    const Response response = kResponses.at(job / 2).value;
    const bool sensed = job % 2 == 1;
    if (sensed && (!has_sensors || response == Response::speed_ratio)) return;
    processes.at(job) = learn_residual(model, table, groups, response, sensed);
  });
  for (std::size_t i = 0; i < kResponses.size(); ++i) {
    if (!processes.at(2 * i)) continue;
    model.residuals[kResponses.at(i).value].emplace(std::move(*processes.at(2 * i)),
                                                    std::move(processes.at(2 * i + 1)));
  }
}

Temperatures temperatures_of(const CouponTable& table, const ProcessModel& physics) {
  constexpr double kSensorOffset = 3;  // The assumed offset between the thermistors of hot ends, in K.
  std::vector<double> temperatures;
  for (const Coupon& coupon : table.coupons) {
    if (is_known(coupon.setting.temperature)) temperatures.push_back(coupon.setting.temperature);
  }
  const bool depends_on_polymer = temperatures.empty() && !physics.others().empty();
  if (temperatures.empty()) temperatures.push_back(physics.polymer().print_temperature);
  const bool is_factor = temperature_is_factor(table.coupons);
  const double variance = std::fmax(std::pow(standard_deviation(temperatures), 2), 0);
  return {depends_on_polymer ? kMissing : median(temperatures),
          {std::ranges::min(temperatures), std::ranges::max(temperatures)},
          is_factor ? 1 : variance / (variance + kSensorOffset * kSensorOffset),
          is_factor};
}

/// The range of the coupons that have a strength, as parts are built on that. If none has, all count.
CalibratedRange range_of(const Model& model, const CouponTable& table) {
  CalibratedRange range;
  for (const Coupon& coupon : table.coupons) {
    if (is_known(coupon.strength) || !model.predicts(Response::strength))
      range.add(model.operate(coupon.setting));
  }
  return range;
}

/// For a table of several materials, one built-in polymer for each family other than that of `polymer`.
std::vector<Polymer> other_polymers(const CouponTable& table, const Polymer& polymer) {
  const auto material = [](const Coupon& coupon) {
    const Trait* trait = coupon.setting.trait(kMaterialTrait);
    return trait != nullptr ? trait->key : "";
  };
  std::vector<Polymer> others;
  if (std::ranges::adjacent_find(table.coupons, std::not_equal_to(), material) == table.coupons.end())
    return others;
  for (const std::string& name : library_polymer_names()) {
    if (name == polymer_family(name) && name != polymer_family(polymer.name))
      others.push_back(*library_polymer(name));
  }
  return others;
}

bool has_thin_direction(const CouponTable& table) {
  // A chosen minimum: one batch of CMH-17's reduced sampling.
  constexpr std::size_t kLeastInDirection = 6;
  std::map<Property, std::size_t> counts;
  for (const Coupon& coupon : table.coupons) {
    if (is_known(coupon.strength)) counts[strength_tested_by(coupon)] += coupon.count;
  }
  return std::ranges::any_of(counts, [](const auto& entry) { return entry.second < kLeastInDirection; });
}

FitRecord record_of(CouponTable& table, const std::vector<SettingGroup>& groups) {
  std::size_t prints = 0;
  for (const SettingGroup& group : groups) prints += group.size();
  std::ranges::stable_sort(table.findings, {}, [](const Finding& finding) { return finding.where.line; });
  return {table.source, table.sha256,  table.rows,     table.coupons.size(), groups.size(),
          prints,       table.columns, table.findings, table.cautions,       has_thin_direction(table)};
}

}  // namespace

CouponFit screen_and_fit(CouponTable table, const Polymer& polymer, const Printer& printer,
                         const Progress& progress) {
  // Findings and the search for duplicates tell coupons apart by their lines, which a table in memory may
  // lack.
  if (std::ranges::all_of(table.coupons, [](const Coupon& coupon) { return coupon.line == 0; })) {
    for (std::size_t i = 0; i < table.coupons.size(); ++i) table.coupons[i].line = i + 1;
  }
  table.rows = std::max(table.rows, table.coupons.size() + table.other_tests.size());
  require_possible(table);
  if (table.coupons.empty())
    throw InputError({table.source}, "no coupon was tested in tension, and a model is fitted to those",
                     "Add such coupons, or give this table to `beadwise envelope` as the material");
  require_possible(polymer);
  require_possible(printer);
  StepCounter steps(progress, "Fitting", 3);
  Model model{ProcessModel(polymer, printer, other_polymers(table, polymer))};
  screen_impossible(table, model.physics);
  screen_duplicates(table);
  model.space = SettingSpace(table);
  model.temperatures = temperatures_of(table, model.physics);
  const std::vector<SettingGroup> groups = group_coupons(table.coupons);
  screen_replicates(table, groups, model.physics);
  audit_design(table, groups, model);
  steps.advance();

  calibrate_physics(model, table, groups);
  if (screen_against_physics(table, model.physics)) calibrate_physics(model, table, groups);
  steps.advance();
  learn_residuals(model, table, groups);
  steps.advance();
  if (!model.predicts(Response::force) && !model.predicts(Response::strength) &&
      !model.predicts(Response::modulus)) {
    throw InputError({table.source}, "no row has a force, a strength or a modulus",
                     "Fill in the test results");
  }
  model.range = range_of(model, table);
  model.tested = tested_strengths(model, table);
  model.record = record_of(table, groups);
  return {std::move(model), std::move(table)};
}

}  // namespace beadwise
