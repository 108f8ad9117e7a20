#include "part/toolpath/toolpath.hpp"

#include <algorithm>
#include <map>

namespace beadwise {
namespace {

// The bins of a bead class. Their sizes are chosen: finer bins follow the beads more closely, and each class
// costs a prediction and a material.
constexpr double kHeightBin = 1e-5;
constexpr double kLogarithmicBin = 0.08;  ///< For width and speed: about 8%.
constexpr double kTemperatureBin = 2;

/// A chosen limit that bounds time and memory for a file that no slicer wrote.
constexpr std::size_t kMostClasses = 200'000;
/// These keep the logarithm and the weighted means finite for beads without filament.
constexpr double kLeastWidth = 1e-6;
constexpr double kLeastWeight = 1e-15;

/// Sums over the beads of a class, for the means of width and speed weighted by filament.
struct WeightedSums {
  double weight = 0, width = 0, speed = 0;
};

}  // namespace

void Toolpath::classify(const Model* model, const Setting& common) {
  std::map<std::array<long, 5>, std::uint32_t> class_by_key;
  std::vector<WeightedSums> sums;
  auto last = class_by_key.end();  // The previous bead's class, which most beads share.
  class_of.reserve(beads.size());
  for (const Extrusion& bead : beads) {
    const double temperature = is_known(common.temperature) ? common.temperature
                               : is_known(bead.temperature) ? bead.temperature
                                                            : summary.temperature;
    const double width = std::max(bead.width(summary.filament_area()), kLeastWidth);
    const double delivered_share =
        delivered.empty() ? kMissing : std::round(100 * std::min(delivered[bead.layer], 1.0)) / 100;
    // `fmax` gives a missing temperature or delivered share a bin of its own.
    const std::array key{std::lround(bead.height / kHeightBin),
                         std::lround(std::log(width / common.nozzle) / kLogarithmicBin),
                         std::lround(std::log(bead.speed) / kLogarithmicBin),
                         std::lround(std::fmax(temperature, 0) / kTemperatureBin),
                         std::lround(std::fmax(100 * delivered_share, -1))};
    if (last == class_by_key.end() || last->first != key)
      last = class_by_key.try_emplace(key, classes.size()).first;
    if (last->second == classes.size()) {
      if (classes.size() == kMostClasses)
        throw InputError({summary.source, bead.line},
                         "the toolpath has over 200,000 different print settings",
                         "Check that the file is G-code");
      Setting& setting =
          classes.emplace_back(BeadClass{common, delivered_share, "", 0, class_of.size()}).setting;
      setting.layer_height = static_cast<double>(key[0]) * kHeightBin;
      setting.temperature = temperature;
      sums.emplace_back();
    }
    class_of.push_back(last->second);
    const double weight = bead.filament + kLeastWeight;
    WeightedSums& sum = sums[last->second];
    sum = {sum.weight + weight, sum.width + weight * width, sum.speed + weight * bead.speed};
    if (summary.is_part(bead.role)) classes[last->second].volume += bead.filament * summary.filament_area();
  }
  double balance = 0;  // The volume that the model can predict, less the volume that it cannot.
  for (std::size_t i = 0; i < classes.size(); ++i) {
    Setting& setting = classes[i].setting;
    setting.bead_width = sums[i].width / sums[i].weight;
    setting.speed = sums[i].speed / sums[i].weight;

    CompletedSetting completed = model != nullptr ? model->complete_solid(setting)
                                                  : CompletedSetting{setting, why_unprintable(setting)};
    setting = std::move(completed.setting);
    classes[i].problem = std::move(completed.problem);
    balance += classes[i].problem.empty() ? classes[i].volume : -classes[i].volume;
  }
  if (balance > 0 && classes[main_class()].problem.empty()) return;
  const auto largest_with_problem = std::ranges::max_element(classes, {}, [](const BeadClass& bead_class) {
    return bead_class.problem.empty() ? -1 : bead_class.volume;
  });
  throw InputError({summary.source, beads[largest_with_problem->first_bead].line},
                   "most beads cannot be predicted: " + largest_with_problem->problem,
                   "Check " + parameter("nozzle") + ", " + parameter("filament_diameter") + " and " +
                       parameter("temperature") + "; " + parameter("factors", "NAME=VALUE") +
                       " gives a further factor");
}

std::size_t Toolpath::main_class() const {
  return static_cast<std::size_t>(std::ranges::max_element(classes, {}, &BeadClass::volume) -
                                  classes.begin());
}

}  // namespace beadwise
