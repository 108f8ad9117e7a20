#include "part/toolpath/path_force.hpp"

#include <map>

#include "solver/calibration/feed_limit.hpp"

namespace beadwise {
namespace {

std::vector<BeadForce> forces_by_class(const Toolpath& path, const Model& model) {
  std::map<long, std::array<double, 3>> limits_by_kelvin;
  std::vector<BeadForce> forces;
  for (const BeadClass& bead_class : path.classes) {
    BeadForce& result = forces.emplace_back();
    if (!bead_class.problem.empty()) {
      result.outside = {bead_class.problem};
      continue;
    }
    const Operation operation = model.operate(bead_class.setting);
    result.force = model.predicts(Response::force) ? model.predict(Response::force, operation).value
                                                   : model.physics.predict(Response::force, operation);
    result.feed = operation.commanded_feed;
    result.outside = model.reasons_outside(operation);
    const auto [limit, is_new] = limits_by_kelvin.try_emplace(std::lround(operation.setting.temperature));
    if (is_new)
      limit->second = feed_limits(model.physics, bead_class.setting.nozzle, operation.setting.temperature,
                                  kUsualFreeLength);
    for (std::size_t k = 0; k < result.exceeds.size(); ++k)
      result.exceeds.at(k) = result.feed > limit->second.at(k);
  }
  return forces;
}

std::vector<Excess> excesses_of(const Toolpath& path, std::span<const BeadForce> forces) {
  constexpr std::size_t kLimits = kFeedLimitCauses.size();
  std::array<std::optional<Excess>, kLimits + 1> found;  // The last is for the calibrated range.
  double filament = 0;
  for (std::size_t i = 0; i < path.beads.size(); ++i) {
    if (!path.summary.is_part(path.beads[i].role)) continue;
    const BeadForce& force = forces[path.class_of[i]];
    filament += path.beads[i].filament;
    for (std::size_t k = 0; k < found.size(); ++k) {
      if (k < kLimits ? !force.exceeds.at(k) : force.outside.empty()) continue;
      if (!found.at(k)) found.at(k) = Excess{k < kLimits ? std::optional(k) : std::nullopt, 0, i};
      found.at(k)->share += path.beads[i].filament;
    }
  }
  std::vector<Excess> excesses;
  for (const std::optional<Excess>& excess : found) {
    if (excess) excesses.push_back({excess->limit, excess->share / filament, excess->first_bead});
  }
  return excesses;
}

}  // namespace

PathForces forces_along(const Toolpath& path, const Model& model) {
  PathForces forces{forces_by_class(path, model)};
  for (std::size_t i = 0; i < path.classes.size(); ++i) {
    if (path.classes[i].volume > 0) forces.highest = std::fmax(forces.highest, forces.by_class[i].force);
  }
  forces.excesses = excesses_of(path, forces.by_class);
  return forces;
}

}  // namespace beadwise
