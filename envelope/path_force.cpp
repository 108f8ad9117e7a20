#include "envelope/path_force.hpp"

#include <map>

#include "solver/feed_limit.hpp"

namespace beadwise {

std::vector<BeadForce> forces_along(const Toolpath& path, const Model& model) {
  std::map<long, std::array<double, 3>> limits;
  std::vector<BeadForce> forces;
  for (const BeadClass& own : path.classes) {
    BeadForce& result = forces.emplace_back();
    if (!own.problem.empty()) {
      result.outside = {own.problem};
      continue;
    }
    const Operation operation = model.operate(own.setting);
    result.force = model.predicts(Response::force) ? model.predict(Response::force, operation).value
                                                   : model.physics.predict(Response::force, operation);
    result.feed = operation.commanded_feed;
    result.outside = model.reasons_outside(operation);
    const auto [limit, is_new] = limits.try_emplace(std::lround(operation.setting.temperature));
    if (is_new)
      limit->second =
          feed_limits(model.physics, own.setting.nozzle, operation.setting.temperature, kUsualFreeLength);
    for (std::size_t k = 0; k < result.exceeds.size(); ++k)
      result.exceeds.at(k) = result.feed > limit->second.at(k);
  }
  return forces;
}

}  // namespace beadwise
