#include "learn/model/calibrated_range.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace beadwise {
namespace {

/// Coupons cover the raster angles within 10° of theirs, a chosen limit. The excess allows for rounding.
constexpr double kAngleReach = 10.001 * kDegree;

struct Axis {
  std::string_view name;
  Dimension dimension;
  double (*value)(const Operation&);
  double distance_per_log;  ///< The distance for a factor of e in the value.
  double tolerance;         ///< The distance that still counts as inside.
};

/// The scales and tolerances are chosen. The tolerances keep rounding and sensor noise from being flagged as
/// extrapolation. Near 500 K, the temperature's scale makes 40 K a distance of 1, and its tolerance is 5 K.
constexpr std::array<Axis, CalibratedRange::kAxisCount> kAxes{{
    {"layer_height", Dimension::length, [](const Operation& o) { return o.setting.layer_height; }, 1, 0.01},
    {"nozzle", Dimension::length, [](const Operation& o) { return o.setting.nozzle; }, 1, 0.01},
    {"speed", Dimension::speed, [](const Operation& o) { return o.setting.speed; }, 1, 0.01},
    {"bead_width", Dimension::length, [](const Operation& o) { return o.setting.width(); }, 1, 0.01},
    {"height_over_width", Dimension::ratio,
     [](const Operation& o) { return o.setting.layer_height / o.setting.width(); }, 1, 0.02},
    {"commanded_filament_speed", Dimension::speed, [](const Operation& o) { return o.commanded_feed; }, 1,
     0.03},
    {"temperature", Dimension::temperature, [](const Operation& o) { return o.setting.temperature; }, 12.5,
     0.13},
    {"speed_ratio", Dimension::ratio,
     [](const Operation& o) { return o.setting.is_sensed() ? o.speed_ratio : kMissing; }, 1, 0.05},
    {"filled_share", Dimension::ratio, [](const Operation& o) { return std::max(o.setting.fill(), 0.01); }, 1,
     0.01},
}};

/// Upright coupons are filed under this angle, which is at least 90° from every raster angle.
constexpr double kUpright = 180 * kDegree;
double direction_of(const Setting& setting) { return setting.upright ? kUpright : setting.angle; }

/// The kinds of coupon that a setting belongs to: its material, and its material paired with each other
/// categorical trait. These strings are keys in model files.
std::vector<std::string> kinds_of(const Setting& setting) {
  const Trait* material = setting.trait(kMaterialTrait);
  std::vector<std::string> kinds{material != nullptr ? material->key : ""};
  if (!setting.upright && setting.trait(kLayupTrait) == nullptr) kinds.push_back(kinds[0] + " flat");
  for (const Trait& trait : setting.traits) {
    if (is_known(trait.number) || is_sample_trait(trait.name) || trait.name == kMaterialTrait ||
        trait.name == kFamilyTrait || (setting.upright && trait.name == kLayupTrait))
      continue;
    kinds.push_back(kinds[0] + " " + trait.name + "=" + trait.key);
  }
  return kinds;
}

Range unite(Range a, Range b) { return {std::fmin(a.low, b.low), std::fmax(a.high, b.high)}; }

/// The distance by which `value` lies outside `range`, less the axis's tolerance.
double excess(const Axis& axis, Range range, double value) {
  if (!is_known(value) || !is_known(range.low) || range.contains(value)) return 0;
  const double distance = axis.distance_per_log * std::log(std::max(range.low / value, value / range.high));
  return std::max(distance - axis.tolerance, 0.0);
}

}  // namespace

CalibratedRange::CalibratedRange(const Node& list) {
  for (const Node& table : list.items()) {
    Box& box = boxes_.emplace_back(
        Box{table.find("upright") != nullptr ? kUpright : table.at("angle").quantity(Dimension::angle)});
    for (std::size_t k = 0; k < kAxisCount; ++k) {
      const Node* ends = table.find(kAxes.at(k).name);
      if (ends != nullptr && ends->items().size() != 2) ends->refuse("is not a pair", "Fit the model again");
      const auto end = [&](std::size_t i) {
        return ends == nullptr ? kMissing : ends->items()[i].quantity(kAxes.at(k).dimension, {1e-12, 1e6});
      };
      box.axes.at(k) = {end(0), end(1)};
    }
    for (const Node& kind : table.at("kinds").items()) box.kinds.insert(*kinds_.insert(kind.text()).first);
  }
  if (boxes_.empty()) list.refuse("is empty", "Fit the model again");
}

void CalibratedRange::add(const Operation& operation) {
  // Raster angles that round to the same multiple of this chosen step share a box.
  constexpr double kAngleStep = 5 * kDegree;
  const double angle = std::round(direction_of(operation.setting) / kAngleStep) * kAngleStep;
  auto box = std::ranges::lower_bound(boxes_, angle, {}, &Box::angle);
  if (box == boxes_.end() || box->angle != angle) {
    box = boxes_.insert(box, {angle});
    box->axes.fill({kMissing, kMissing});
  }
  for (const std::string& kind : kinds_of(operation.setting)) box->kinds.insert(*kinds_.insert(kind).first);
  for (std::size_t k = 0; k < kAxisCount; ++k) {
    const double value = kAxes.at(k).value(operation);
    box->axes.at(k) = unite(box->axes.at(k), {value, value});
  }
}

double CalibratedRange::direction_gap(const Setting& setting, std::vector<std::string> kinds) const {
  std::erase_if(kinds, [&](const std::string& kind) { return !kinds_.contains(kind); });
  double gap = kUpright;
  for (const Box& box : boxes_) {
    if (std::ranges::all_of(kinds, [&](const std::string& kind) { return box.kinds.contains(kind); }))
      gap = std::min(gap, std::abs(box.angle - direction_of(setting)));
  }
  return std::max(gap - kAngleReach, 0.0);
}

bool CalibratedRange::covers_direction(const Setting& setting) const {
  return direction_gap(setting, kinds_of(setting)) == 0;
}

Range CalibratedRange::tested(std::string_view name) const {
  // No box is near this angle, so all are united.
  return ranges_near(-kUpright).at(
      static_cast<std::size_t>(std::ranges::find(kAxes, name, &Axis::name) - kAxes.begin()));
}

std::array<Range, CalibratedRange::kAxisCount> CalibratedRange::ranges_near(double angle) const {
  const auto is_near = [&](const Box& box) { return std::abs(box.angle - angle) <= kAngleReach; };
  const bool any_near = std::ranges::any_of(boxes_, is_near);
  std::array<Range, kAxisCount> result;
  result.fill({kMissing, kMissing});
  for (const Box& box : boxes_) {
    if (!any_near || is_near(box)) std::ranges::transform(result, box.axes, result.begin(), unite);
  }
  return result;
}

double CalibratedRange::distance(const Operation& operation) const {
  const auto ranges = ranges_near(direction_of(operation.setting));
  // The distance of a direction in which only other kinds of coupon were pulled. It is chosen small, as the
  // residual has learnt how much kinds differ.
  constexpr double kOtherKindDistance = 0.1;
  double farthest = std::max(direction_gap(operation.setting, {}),
                             covers_direction(operation.setting) ? 0 : kOtherKindDistance);
  for (std::size_t k = 0; k < kAxisCount; ++k)
    farthest = std::max(farthest, excess(kAxes[k], ranges[k], kAxes[k].value(operation)));
  return farthest;
}

std::vector<std::string> CalibratedRange::reasons(const Operation& operation) const {
  const Setting& setting = operation.setting;
  const auto ranges = ranges_near(direction_of(setting));
  std::vector<std::string> result;
  if (!covers_direction(setting)) {
    result.push_back(setting.upright
                         ? "no such upright coupon"
                         : "no such coupon near " + format_quantity(setting.angle, Dimension::angle));
  }
  for (std::size_t k = 0; k < kAxisCount; ++k) {
    const Axis& axis = kAxes.at(k);
    if (excess(axis, ranges.at(k), axis.value(operation)) == 0) continue;
    result.push_back(fmt::format("{} {} (tested: {})", axis.name,
                                 format_quantity(axis.value(operation), axis.dimension),
                                 format_range(ranges.at(k), axis.dimension)));
  }
  return result;
}

Node CalibratedRange::to_node() const {
  Node list = Node::list();
  for (const Box& box : boxes_) {
    Node table = box.angle > kUpright - kAngleReach
                     ? Node::table({{"upright", true}})
                     : Node::table({{"angle", Node::from_quantity(box.angle, Dimension::angle)}});
    for (std::size_t k = 0; k < kAxisCount; ++k) {
      if (!is_known(box.axes.at(k).low)) continue;
      Node& ends = table.set(kAxes.at(k).name, Node::list());
      for (const double end : {box.axes.at(k).low, box.axes.at(k).high})
        ends.push(Node::from_quantity(end, kAxes.at(k).dimension));
    }
    table.set("kinds", Node::list(box.kinds));
    list.push(table);
  }
  return list;
}

}  // namespace beadwise
