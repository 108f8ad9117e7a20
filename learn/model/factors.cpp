#include "learn/model/factors.hpp"

#include <algorithm>
#include <array>

namespace beadwise {

std::span<const Factor> built_in_factors() {
  // The width follows the nozzle, so it is set after it.
  // clang-format off
  static const std::vector<Factor> factors{
    {"layer_height", Dimension::length, [](const Operation& o) { return o.setting.layer_height; },
     [](Setting& s, double value) { s.layer_height = value; }, true},
    {"nozzle", Dimension::length, [](const Operation& o) { return o.setting.nozzle; },
     [](Setting& s, double value) { s.bead_width *= value / s.nozzle, s.nozzle = value; }, true},
    {"speed", Dimension::speed, [](const Operation& o) { return o.setting.speed; },
     [](Setting& s, double value) { s.speed = value; }, true},
    {"speed_ratio", Dimension::ratio, [](const Operation& o) { return o.speed_ratio; },
     [](Setting& s, double value) { s.speed_ratio = value, s.feed = kMissing; }, false},
    {"angle", Dimension::angle, [](const Operation& o) { return o.setting.angle; },
     [](Setting& s, double value) { s.angle = value; }, true},
    {"width_over_nozzle", Dimension::ratio, [](const Operation& o) { return o.setting.width() / o.setting.nozzle; },
     [](Setting& s, double value) { s.bead_width = value * s.nozzle; }, true},
    {"temperature", Dimension::temperature, [](const Operation& o) { return o.setting.temperature; },
     [](Setting& s, double value) { s.temperature = value; }, true},
    {"upright", Dimension::ratio, [](const Operation& o) { return o.setting.upright ? 1.0 : 0.0; },
     [](Setting& s, double value) { s.upright = value > 0.5; }, true, {"flat", "upright"}},
    {"infill", Dimension::ratio, [](const Operation& o) { return o.setting.fill(); },
     [](Setting& s, double value) { s.infill = value; }, true},
  };
  // clang-format on
  return factors;
}

std::string Factor::text(double value) const {
  if (levels.empty()) return format_quantity(describe(dimension).unit.to_si(value), dimension);
  return value < 0 ? "" : levels.at(static_cast<std::size_t>(value));
}

std::string Factor::title() const {
  const std::string symbol(describe(dimension).symbol);
  return std::string(name) + (symbol.empty() ? "" : " [" + symbol + "]");
}

Factors Factors::varied_in(std::span<const Factor> all, std::span<const Operation> operations,
                           bool with_temperature) {
  constexpr double kLeastDifference = 1e-6;  // In customary units: above rounding, and below any real change.
  const bool sensed =
      std::ranges::any_of(operations, [](const Operation& o) { return o.setting.is_sensed(); });
  Factors factors;
  for (const Factor& factor : all) {
    if ((!factor.chosen && !sensed) || (factor.dimension == Dimension::temperature && !with_temperature))
      continue;
    const auto differs = [&](const Operation& o) {
      return std::abs(factor.value(o) - factor.value(operations[0])) > kLeastDifference;
    };
    if (std::ranges::any_of(operations, differs)) factors.list.push_back(&factor);
  }
  if (factors.list.empty()) factors.list.push_back(all.data());
  return factors;
}

RowMatrix Factors::rows(std::span<const Operation> operations) const {
  RowMatrix result(operations.size(), list.size());
  for (Eigen::Index row = 0; row < result.rows(); ++row) {
    // Rounded, so that equal settings in different units are the same level.
    for (Eigen::Index k = 0; k < result.cols(); ++k)
      result(row, k) = std::round(list[k]->value(operations[row]) * 1e9) / 1e9;
  }
  return result;
}

Setting Factors::apply(std::span<const double> row, Setting setting) const {
  for (std::size_t k = 0; k < list.size(); ++k)
    list[k]->set(setting, describe(list[k]->dimension).unit.to_si(row[k]));
  return setting;
}

std::vector<std::string> Factors::names() const {
  std::vector<std::string> result;
  result.reserve(list.size());
  for (const Factor* factor : list) result.emplace_back(factor->name);
  return result;
}

}  // namespace beadwise
