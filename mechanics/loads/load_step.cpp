#include "mechanics/loads/load_step.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace beadwise {

bool Loads::moves_supports() const {
  return std::ranges::any_of(displacements, [](const auto& entry) { return entry.second != 0; });
}

std::optional<double> Loads::multiple_of(const Loads& other) const {
  // How far the ratios of single loads may differ. Chosen to allow for loads typed to five or six digits.
  constexpr double kTolerance = 1e-4;
  if (!temperatures.empty() || !other.temperatures.empty() || body_loads.size() != other.body_loads.size())
    return std::nullopt;
  std::vector<std::pair<double, double>> pairs;
  const auto pair_up = [&](const auto& these, const auto& those) {
    return std::ranges::equal(these, those, [&](const auto& a, const auto& b) {
      pairs.emplace_back(a.second, b.second);
      return a.first == b.first;
    });
  };
  if (!pair_up(displacements, other.displacements) || !pair_up(forces, other.forces) ||
      !pair_up(pressures, other.pressures))
    return std::nullopt;
  for (std::size_t i = 0; i < body_loads.size(); ++i) {
    BodyLoad same = other.body_loads[i];
    pairs.emplace_back(body_loads[i].magnitude, std::exchange(same.magnitude, body_loads[i].magnitude));
    if (same != body_loads[i]) return std::nullopt;
  }
  std::erase(pairs, std::pair(0.0, 0.0));
  if (pairs.empty()) return std::nullopt;
  const double factor = pairs[0].first / pairs[0].second;
  const auto agrees = [&](const auto& pair) {
    return std::abs(pair.first / pair.second / factor - 1) < kTolerance;
  };
  return factor > 0 && std::ranges::all_of(pairs, agrees) ? std::optional(factor) : std::nullopt;
}

}  // namespace beadwise
