#include "part/toolpath/toolpath.hpp"

#include <algorithm>
#include <map>

namespace beadwise {

void Toolpath::classify(const Model& model, const Setting& common) {
  constexpr double kStep = 0.08;
  constexpr std::size_t kMostClasses = 200'000;
  std::map<std::array<long, 5>, std::uint32_t> known;
  std::vector<std::array<double, 3>> sums;  // Of filament, and of it times width and speed.
  auto last = known.end();
  class_of.reserve(beads.size());
  for (const Extrusion& bead : beads) {
    const double temperature = is_known(common.temperature) ? common.temperature
                               : is_known(bead.temperature) ? bead.temperature
                                                            : summary.temperature;
    const double width = std::max(bead.width(summary.filament_area()), 1e-6);
    const double share =
        delivered.empty() ? kMissing : std::round(100 * std::min(delivered[bead.layer], 1.0)) / 100;
    const std::array key{std::lround(bead.height / 1e-5),
                         std::lround(std::log(width / common.nozzle) / kStep),
                         std::lround(std::log(bead.speed) / kStep),
                         std::lround(std::fmax(temperature, 0) / 2), std::lround(std::fmax(100 * share, -1))};
    if (last == known.end() || last->first != key) last = known.try_emplace(key, classes.size()).first;
    if (last->second == classes.size()) {
      if (classes.size() == kMostClasses)
        throw InputError({summary.source, bead.line}, "the path has over 200,000 settings",
                         "Check that it is G-code");
      Setting& setting = classes.emplace_back(BeadClass{common, share, "", 0, class_of.size()}).setting;
      setting.layer_height = static_cast<double>(key[0]) * 1e-5;
      setting.temperature = temperature;
      sums.emplace_back();
    }
    class_of.push_back(last->second);
    const double weight = bead.filament + 1e-15;
    auto& sum = sums[last->second];
    sum = {sum[0] + weight, sum[1] + weight * width, sum[2] + weight * bead.speed};
    if (summary.is_part(bead.role)) classes[last->second].volume += bead.filament * summary.filament_area();
  }
  double balance = 0;
  for (std::size_t i = 0; i < classes.size(); ++i) {
    Setting& setting = classes[i].setting;
    setting.bead_width = sums[i][1] / sums[i][0];
    setting.speed = sums[i][2] / sums[i][0];

    CompletedSetting completed = model.complete_solid(setting);
    setting = std::move(completed.setting);
    classes[i].problem = std::move(completed.problem);
    balance += classes[i].problem.empty() ? classes[i].volume : -classes[i].volume;
  }
  if (balance > 0 && classes[main_class()].problem.empty()) return;
  const auto worst = std::ranges::max_element(
      classes, {}, [](const BeadClass& own) { return own.problem.empty() ? -1 : own.volume; });
  throw InputError(
      {summary.source, beads[worst->first_bead].line}, "most beads cannot be predicted: " + worst->problem,
      "Check " + parameter("nozzle") + ", " + parameter("filament_diameter") + " and " +
          parameter("temperature") + "; " + parameter("factors", "NAME=VALUE") + " gives a further factor");
}

std::size_t Toolpath::main_class() const {
  return static_cast<std::size_t>(std::ranges::max_element(classes, {}, &BeadClass::volume) -
                                  classes.begin());
}

}  // namespace beadwise
