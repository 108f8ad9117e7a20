#include "learn/screening/screening.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "core/numeric/statistics.hpp"
#include "core/parallel.hpp"
#include "learn/regressors/rows.hpp"

namespace beadwise {
namespace {

/// A value is wild beyond this many robust standard deviations, and beyond a least distance on the link's
/// scale.
constexpr double kWildSpreads = 6;
constexpr double kLeastFromReplicates = 0.2;
constexpr double kLeastFromPhysics = 0.6;
/// A strength this far below its replicates is a flaw in the print. Further below, it is a slipped decimal
/// point, unless many are.
constexpr Range kPlausiblyWeak{0.15, 1};

void report(CouponTable& table, const Coupon& coupon, std::string message) {
  table.findings.push_back({{table.source, coupon.line}, std::move(message)});
}

std::string contrast(Response response, double value, double expected, std::string_view source) {
  const ResponseInfo& info = describe(response);
  return fmt::format("{} {} is wild beside {} {}", info.name, format_quantity(value, info.dimension),
                     format_quantity(expected, info.dimension), source);
}

double median_of(const std::vector<double>& linked, const PrintGroup& members) {
  std::vector<double> values;
  for (const std::size_t i : members) {
    if (is_known(linked[i])) values.push_back(linked[i]);
  }
  return values.size() >= 3 ? median(values) : kMissing;
}

void screen_response(CouponTable& table, const std::vector<SettingGroup>& groups, const ProcessModel& physics,
                     Response response) {
  const Link& link = physics.link(response);
  std::vector<double> linked;
  linked.reserve(table.coupons.size());
  for (const Coupon& coupon : table.coupons)
    linked.push_back(link.forward(measured(coupon, response, physics)));
  std::vector<double> setting_median(linked.size());
  std::vector<double> print_median(linked.size());
  std::vector<double> deviations;
  for (const SettingGroup& group : groups) {
    PrintGroup all;
    for (const PrintGroup& print : group) {
      all.insert(all.end(), print.begin(), print.end());
      const double middle = median_of(linked, print);
      for (const std::size_t i : print) print_median[i] = middle;
    }
    const double middle = median_of(linked, all);
    for (const std::size_t i : all) {
      setting_median[i] = middle;
      // The median of an odd number deviates by zero from itself, which says nothing of the scatter.
      if (std::abs(linked[i] - middle) > 0) deviations.push_back(linked[i] - middle);
    }
  }
  const double limit = std::fmax(kWildSpreads * robust_spread(deviations), kLeastFromReplicates);
  const auto share_of = [&](std::size_t i) {
    return link.inverse(linked[i]) / link.inverse(setting_median[i]);
  };
  std::vector<std::size_t> wild;
  std::vector<std::size_t> weak_lines;
  for (std::size_t i = 0; i < linked.size(); ++i) {
    const bool agrees_with_print = std::abs(linked[i] - print_median[i]) <= limit;
    if (agrees_with_print || !(std::abs(linked[i] - setting_median[i]) > limit)) continue;
    wild.push_back(i);
    if (response == Response::strength && share_of(i) < kPlausiblyWeak.low)
      weak_lines.push_back(table.coupons[i].line);
  }
  const bool often_weak = is_repeated(weak_lines.size(), linked.size());
  if (!often_weak && !weak_lines.empty())
    table.cautions.push_back(
        fmt::format("A very low strength on {} of the table was set aside as a slip of the pen.",
                    list_lines(weak_lines)));
  for (const std::size_t i : wild) {
    Coupon& coupon = table.coupons[i];
    const bool keep = response == Response::strength &&
                      (often_weak ? share_of(i) < 1 : kPlausiblyWeak.contains(share_of(i)));
    report(table, coupon,
           contrast(response, link.inverse(linked[i]), link.inverse(setting_median[i]), "of its replicates") +
               (keep ? "; kept, as a part may be as weak" : "; value set aside"));
    if (!keep) set_aside(coupon, response);
  }
}

/// The physics knows little of a filled or blended polymer, so each is measured against its own median.
void centre_on_materials(const CouponTable& table, std::vector<double>& misfits) {
  std::map<std::pair<std::string, bool>, PrintGroup> materials;
  for (std::size_t i = 0; i < misfits.size(); ++i) {
    const Trait* material = table.coupons[i].setting.trait(kMaterialTrait);
    if (is_known(misfits[i]))
      materials[{material != nullptr ? material->key : "", table.coupons[i].setting.upright}].push_back(i);
  }
  for (const auto& [material, members] : materials) {
    const double middle = median(select(misfits, members));
    for (const std::size_t i : members) misfits[i] -= middle;
  }
}

void refuse_wrong_feed(const CouponTable& table, const ProcessModel& physics) {
  constexpr Range kUsualMedian{0.5, 1.5};
  std::vector<double> ratios;
  for (const Coupon& coupon : table.coupons) {
    if (const double ratio = physics.measured_ratio(coupon.setting); is_known(ratio)) ratios.push_back(ratio);
  }
  if (ratios.empty() || kUsualMedian.contains(median(ratios))) return;
  throw InputError({table.source},
                   fmt::format("the measured filament speed is typically {} times the commanded one",
                               format_number(median(ratios), 2)),
                   "Check the units of both speeds, and filament_diameter, which is " +
                       format_quantity(physics.printer().filament_diameter, Dimension::length));
}

}  // namespace

std::string why_impossible(const Setting& setting, const ProcessModel& physics) {
  const Polymer& polymer = physics.polymer_at(setting);
  if (setting.temperature <= polymer.softening_temperature) {
    return fmt::format("{} does not flow at {}", one_line(polymer.name),
                       format_quantity(setting.temperature, Dimension::temperature));
  }
  if (setting.nozzle >= physics.printer().filament_diameter) {
    return fmt::format("a nozzle of {} is no narrower than the filament",
                       format_quantity(setting.nozzle, Dimension::length));
  }
  return why_unprintable(setting);
}

std::string set_aside_impossible_feed(Setting& setting, const ProcessModel& physics) {
  const double ratio = physics.measured_ratio(setting);
  if (!setting.is_sensed() || ratio <= kPossibleSpeedRatio.high) return {};
  if (!is_known(ratio)) {
    setting.feed = kMissing;
    return "a filament speed says nothing without layer height, nozzle and speed; value set aside";
  }
  setting.feed = setting.speed_ratio = kMissing;
  return fmt::format("a filament speed {} times the commanded one is impossible; value set aside",
                     format_number(ratio, 2));
}

void screen_impossible(CouponTable& table, const ProcessModel& physics) {
  const std::size_t before = table.coupons.size();
  std::optional<Finding> first;
  std::erase_if(table.coupons, [&](const Coupon& coupon) {
    const std::string problem = why_impossible(coupon.setting, physics);
    if (problem.empty()) return false;
    report(table, coupon, problem + "; row left out");
    if (!first) first = {table.findings.back().where, problem};
    return true;
  });
  if (2 * table.coupons.size() < before) {
    throw InputError(first->where, "most rows cannot be used, first because " + first->message,
                     "Check the units, the material and filament_diameter");
  }
  refuse_wrong_feed(table, physics);
  for (Coupon& coupon : table.coupons) {
    const std::string problem = set_aside_impossible_feed(coupon.setting, physics);
    if (!problem.empty()) report(table, coupon, problem);
  }
}

void screen_replicates(CouponTable& table, const std::vector<SettingGroup>& groups,
                       const ProcessModel& physics) {
  for (const ResponseInfo& response : kResponses) screen_response(table, groups, physics, response.value);
}

bool screen_against_physics(CouponTable& table, const ProcessModel& physics) {
  std::vector<ByResponse<double>> expected(table.coupons.size());
  parallel_chunks(expected.size(), 256, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) {
      const Operation operation = physics.operate(table.coupons[i].setting);
      for (const ResponseInfo& response : kResponses)
        expected[i][response.value] = physics.predict(response.value, operation);
    }
  });
  bool changed = false;
  for (const ResponseInfo& info : kResponses) {
    const Link& link = physics.link(info.value);
    std::vector<double> misfits(expected.size());
    for (std::size_t i = 0; i < expected.size(); ++i)
      misfits[i] = link.forward(measured(table.coupons[i], info.value, physics)) -
                   link.forward(expected[i][info.value]);
    if (!physics.others().empty()) centre_on_materials(table, misfits);
    const auto residual = [&](std::size_t i) { return misfits[i]; };
    std::vector<double> residuals;
    for (std::size_t i = 0; i < expected.size(); ++i) {
      if (is_known(residual(i))) residuals.push_back(residual(i));
    }
    const double limit = std::fmax(kWildSpreads * robust_spread(residuals), kLeastFromPhysics);
    for (std::size_t i = 0; i < expected.size(); ++i) {
      if (!(std::abs(residual(i)) > limit)) continue;
      Coupon& coupon = table.coupons[i];
      const bool keep = info.value == Response::strength && residual(i) < 0;
      report(table, coupon,
             contrast(info.value, measured(coupon, info.value, physics), expected[i][info.value],
                      "by the physics") +
                 (keep ? "; kept, as a part may be as weak" : "; value set aside"));
      if (!keep) set_aside(coupon, info.value);
      changed = changed || !keep;
    }
  }
  return changed;
}

}  // namespace beadwise
