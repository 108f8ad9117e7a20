#include "part/orientation.hpp"

#include <numbers>

#include "core/parallel.hpp"
#include "envelope/criteria.hpp"

namespace beadwise {
namespace {

std::vector<Vector3> build_directions_of(const OrientationOptions& options) {
  std::vector<Vector3> directions = options.build_directions;
  if (directions.empty()) directions.assign(kGlobalAxes.begin(), kGlobalAxes.end());
  // A Fibonacci spiral covers the upper half of the sphere evenly; the lower half gives the same strengths.
  for (std::size_t i = 0; i < options.tilted; ++i) {
    const double z = (static_cast<double>(i) + 0.5) / static_cast<double>(options.tilted);
    const double turn = static_cast<double>(i) * std::numbers::pi * (3 - std::sqrt(5.0));  // Golden angles.
    directions.emplace_back(std::sqrt(1 - z * z) * std::cos(turn), std::sqrt(1 - z * z) * std::sin(turn), z);
  }
  return directions;
}

/// The pattern turned by each multiple of `step`. A turn that repeats an earlier set of angles is left out.
std::vector<std::vector<double>> distinct_turns(std::span<const double> pattern, double step) {
  constexpr long kHalfTurn = 180'000;  // In thousandths of a degree.
  std::vector<std::vector<double>> turns;
  std::vector<std::vector<long>> seen;
  for (int i = 0; i * step < std::numbers::pi - 1e-9; ++i) {
    std::vector<double> raster;
    std::vector<long> key;
    for (const double angle : pattern) {
      key.push_back((std::lround((angle + i * step) / kDegree * 1000) % kHalfTurn + kHalfTurn) % kHalfTurn);
      raster.push_back(static_cast<double>(key.back()) / 1000 * kDegree);
    }
    std::ranges::sort(key);
    if (std::ranges::find(seen, key) != seen.end()) continue;
    seen.push_back(key);
    turns.push_back(raster);
  }
  return turns;
}

}  // namespace

std::vector<Orientation> rank_orientations(const Card& card, const StressSource& stresses,
                                           const OrientationOptions& options) {
  for (const Vector3& direction : options.build_directions) require_direction(direction, "build_directions");
  require_raster(options.raster);
  require_within(options.step, kPossibleRasterStep, Dimension::angle, "step", {});
  const auto criterion = criterion_of(card);
  std::vector<Orientation> orientations;
  std::vector<std::vector<Matrix6d>> layers;
  const std::vector<std::vector<double>> rasters = distinct_turns(options.raster, options.step);
  for (const Vector3& build : build_directions_of(options)) {
    for (const std::vector<double>& raster : rasters) {
      orientations.push_back({build, raster});
      layers.push_back(layer_maps(criterion->card(), build, raster));
    }
  }
  stresses([&](std::span<const Stress> batch) {
    StepCounter steps(options.progress, "Rating orientations", orientations.size());
    parallel_for(orientations.size(), [&](std::size_t i) {
      const Verdict verdict = worst_verdict(*criterion, layers[i], batch);
      if (verdict.index > orientations[i].worst.index) orientations[i].worst = verdict;
      steps.advance();
    });
  });
  if (orientations.front().worst.index == 0) refuse_zero_stresses({});
  // Rounded, so that orientations which are equal by symmetry keep their order.
  std::ranges::stable_sort(orientations, {}, [](const Orientation& orientation) {
    return static_cast<float>(orientation.worst.index);
  });
  return orientations;
}

}  // namespace beadwise
