#include "learn/screening/screening.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "core/numeric/statistics.hpp"
#include "core/parallel.hpp"
#include "learn/regressors/distinct_rows.hpp"

namespace beadwise {
namespace {

// The thresholds of this file are chosen, and have no published source. They are wide: tighter
// ones would catch more errors of entry, but also remove real scatter, on which the allowables rest.

/// An outlier lies further from its expected value than this many robust standard deviations.
constexpr double kOutlierDeviations = 6;
/// It also lies at least this far away on the link's scale, where 0.2 is about 20% of a typical value. This
/// protects tables with very little scatter. The physics is a rougher guide than replicates are, and gets
/// more room.
constexpr double kLeastDistanceFromReplicates = 0.2;
constexpr double kLeastDistanceFromPhysics = 0.6;
/// A strength at this share of its replicates' median is taken as a flaw in the print. A lower one is taken
/// as a misplaced decimal point, which gives 0.1, unless the table has many.
constexpr Range kPlausiblyWeak{0.15, 1};
/// The median of fewer values cannot tell which of them is the outlier.
constexpr std::size_t kFewestReplicates = 3;

void report(CouponTable& table, const Coupon& coupon, std::string message) {
  table.findings.push_back({{table.source, coupon.line}, std::move(message)});
}

std::string outlier_message(Response response, double value, double expected, std::string_view source) {
  const ResponseInfo& info = describe(response);
  return fmt::format("{} {} is an outlier against {} {}", info.name, format_quantity(value, info.dimension),
                     format_quantity(expected, info.dimension), source);
}

/// The median of the members' known values. Missing if they are too few.
double median_of(const std::vector<double>& linked, const PrintGroup& members) {
  std::vector<double> values;
  for (const std::size_t i : members) {
    if (is_known(linked[i])) values.push_back(linked[i]);
  }
  return values.size() >= kFewestReplicates ? median(values) : kMissing;
}

void screen_replicates_of(CouponTable& table, const std::vector<SettingGroup>& groups,
                          const ProcessModel& physics, Response response) {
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
      // Among an odd number of values one is the median. Its deviation of zero says nothing of the scatter.
      if (std::abs(linked[i] - middle) > 0) deviations.push_back(linked[i] - middle);
    }
  }
  const double limit =
      std::fmax(kOutlierDeviations * robust_spread(deviations), kLeastDistanceFromReplicates);
  const auto share_of_median = [&](std::size_t i) {
    return link.inverse(linked[i]) / link.inverse(setting_median[i]);
  };
  std::vector<std::size_t> outliers;
  std::vector<std::size_t> weak_lines;
  for (std::size_t i = 0; i < linked.size(); ++i) {
    const bool agrees_with_print = std::abs(linked[i] - print_median[i]) <= limit;
    if (agrees_with_print || !(std::abs(linked[i] - setting_median[i]) > limit)) continue;
    outliers.push_back(i);
    if (response == Response::strength && share_of_median(i) < kPlausiblyWeak.low)
      weak_lines.push_back(table.coupons[i].line);
  }
  const bool often_weak = is_systematic(weak_lines.size(), linked.size());
  if (!often_weak && !weak_lines.empty())
    table.cautions.push_back(
        fmt::format("A very low strength on {} of the table was set aside as a likely typing error.",
                    list_lines(weak_lines)));
  for (const std::size_t i : outliers) {
    Coupon& coupon = table.coupons[i];
    const bool keep = response == Response::strength &&
                      (often_weak ? share_of_median(i) < 1 : kPlausiblyWeak.contains(share_of_median(i)));
    report(table, coupon,
           outlier_message(response, link.inverse(linked[i]), link.inverse(setting_median[i]),
                           "of its replicates") +
               (keep ? "; kept, as a part may be as weak" : "; value set aside"));
    if (!keep) set_aside(coupon, response);
  }
}

/// The physics knows little of a filled or blended polymer, so this subtracts the median residual of each
/// material, for its flat and its upright coupons separately.
void centre_on_materials(const CouponTable& table, std::vector<double>& residuals) {
  std::map<std::pair<std::string, bool>, PrintGroup> materials;
  for (std::size_t i = 0; i < residuals.size(); ++i) {
    const Trait* material = table.coupons[i].setting.trait(kMaterialTrait);
    if (is_known(residuals[i]))
      materials[{material != nullptr ? material->key : "", table.coupons[i].setting.upright}].push_back(i);
  }
  for (const auto& [material, members] : materials) {
    const double middle = median(select(residuals, members));
    for (const std::size_t i : members) residuals[i] -= middle;
  }
}

void refuse_wrong_feed(const CouponTable& table, const ProcessModel& physics) {
  // Slip and speed lost at turns explain a median ratio in this range. Beyond it, wrong input is more likely.
  constexpr Range kPlausibleMedianRatio{0.5, 1.5};
  std::vector<double> ratios;
  for (const Coupon& coupon : table.coupons) {
    if (const double ratio = physics.measured_ratio(coupon.setting); is_known(ratio)) ratios.push_back(ratio);
  }
  if (ratios.empty() || kPlausibleMedianRatio.contains(median(ratios))) return;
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
    throw InputError(first->where, "most rows cannot be used, the first of them because " + first->message,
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
  for (const ResponseInfo& response : kResponses)
    screen_replicates_of(table, groups, physics, response.value);
}

bool screen_against_physics(CouponTable& table, const ProcessModel& physics) {
  std::vector<ByResponse<double>> expected(table.coupons.size());
  constexpr std::size_t kCouponsPerChunk = 256;
  parallel_chunks(expected.size(), kCouponsPerChunk, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) {
      const Operation operation = physics.operate(table.coupons[i].setting);
      for (const ResponseInfo& response : kResponses)
        expected[i][response.value] = physics.predict(response.value, operation);
    }
  });
  bool changed = false;
  for (const ResponseInfo& info : kResponses) {
    const Link& link = physics.link(info.value);
    std::vector<double> residuals(expected.size());
    for (std::size_t i = 0; i < expected.size(); ++i)
      residuals[i] = link.forward(measured(table.coupons[i], info.value, physics)) -
                     link.forward(expected[i][info.value]);
    if (!physics.others().empty()) centre_on_materials(table, residuals);
    std::vector<double> known_residuals;
    for (const double residual : residuals) {
      if (is_known(residual)) known_residuals.push_back(residual);
    }
    const double limit =
        std::fmax(kOutlierDeviations * robust_spread(known_residuals), kLeastDistanceFromPhysics);
    for (std::size_t i = 0; i < expected.size(); ++i) {
      if (!(std::abs(residuals[i]) > limit)) continue;
      Coupon& coupon = table.coupons[i];
      const bool keep = info.value == Response::strength && residuals[i] < 0;
      report(table, coupon,
             outlier_message(info.value, measured(coupon, info.value, physics), expected[i][info.value],
                             "by the physics") +
                 (keep ? "; kept, as a part may be as weak" : "; value set aside"));
      if (!keep) set_aside(coupon, info.value);
      changed = changed || !keep;
    }
  }
  return changed;
}

}  // namespace beadwise
