#include "learn/calibrated_range.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace beadwise {
namespace {

constexpr double kAngleReach = 10.001 * kDegree;

struct Axis {
  std::string_view name;
  Dimension dimension;
  double (*value)(const Operation&);
  double per_log;    ///< Distance for a unit step of the logarithm.
  double tolerance;  ///< Distance that still counts as inside.
};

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

/// Upright coupons have a box of their own, as far from the others as two raster angles can be.
constexpr double kUpright = 180 * kDegree;
double direction_of(const Operation& operation) {
  return operation.setting.upright ? kUpright : operation.setting.angle;
}

Range unite(Range a, Range b) { return {std::fmin(a.low, b.low), std::fmax(a.high, b.high)}; }

double excess(const Axis& axis, Range range, double value) {
  if (!is_known(value) || !is_known(range.low) || range.contains(value)) return 0;
  const double distance = axis.per_log * std::log(std::max(range.low / value, value / range.high));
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
  }
  if (boxes_.empty()) list.refuse("is empty", "Fit the model again");
}

void CalibratedRange::add(const Operation& operation) {
  constexpr double kAngleStep = 5 * kDegree;
  const double angle = std::round(direction_of(operation) / kAngleStep) * kAngleStep;
  auto box = std::ranges::lower_bound(boxes_, angle, {}, &Box::angle);
  if (box == boxes_.end() || box->angle != angle) {
    box = boxes_.insert(box, {angle});
    box->axes.fill({kMissing, kMissing});
  }
  for (std::size_t k = 0; k < kAxisCount; ++k) {
    const double value = kAxes.at(k).value(operation);
    box->axes.at(k) = unite(box->axes.at(k), {value, value});
  }
}

bool CalibratedRange::covers_angle(double angle) const {
  return std::ranges::any_of(boxes_,
                             [&](const Box& box) { return std::abs(box.angle - angle) <= kAngleReach; });
}

bool CalibratedRange::covers_upright() const { return covers_angle(kUpright); }

Range CalibratedRange::tested(std::string_view name) const {
  return box_near(-kUpright).axes.at(
      static_cast<std::size_t>(std::ranges::find(kAxes, name, &Axis::name) - kAxes.begin()));
}

CalibratedRange::Box CalibratedRange::box_near(double angle) const {
  const bool covered = covers_angle(angle);
  Box result{HUGE_VAL};
  result.axes.fill({kMissing, kMissing});
  for (const Box& box : boxes_) {
    if (std::abs(box.angle - angle) < std::abs(result.angle - angle)) result.angle = box.angle;
    if (covered && std::abs(box.angle - angle) > kAngleReach) continue;
    std::ranges::transform(result.axes, box.axes, result.axes.begin(), unite);
  }
  return result;
}

double CalibratedRange::distance(const Operation& operation) const {
  const Box box = box_near(direction_of(operation));
  double farthest = std::max(std::abs(box.angle - direction_of(operation)) - kAngleReach, 0.0);
  for (std::size_t k = 0; k < kAxisCount; ++k) {
    farthest = std::max(farthest, excess(kAxes[k], box.axes[k], kAxes[k].value(operation)));
  }
  return farthest;
}

std::vector<std::string> CalibratedRange::reasons(const Operation& operation) const {
  const Box box = box_near(direction_of(operation));
  std::vector<std::string> result;
  if (!covers_angle(direction_of(operation))) {
    result.push_back(operation.setting.upright
                         ? "no upright coupon"
                         : "no coupon near " + format_quantity(direction_of(operation), Dimension::angle));
  }
  for (std::size_t k = 0; k < kAxisCount; ++k) {
    const Axis& axis = kAxes.at(k);
    if (excess(axis, box.axes.at(k), axis.value(operation)) == 0) continue;
    result.push_back(fmt::format("{} {} (tested: {})", axis.name,
                                 format_quantity(axis.value(operation), axis.dimension),
                                 format_range(box.axes.at(k), axis.dimension)));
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
    list.push(table);
  }
  return list;
}

}  // namespace beadwise
