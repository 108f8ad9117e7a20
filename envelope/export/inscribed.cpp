#include "envelope/export/inscribed.hpp"

#include <boost/math/tools/minima.hpp>

#include <algorithm>
#include <vector>

#include "envelope/criteria/closure.hpp"

namespace beadwise {
namespace {

StrengthTensor tsai_wu_tensor(const Card& card, const std::array<double, 3>& couplings) {
  StrengthTensor tensor = uncoupled_tensor(card);
  for (std::size_t plane = 0; plane < 3; ++plane) {
    const double coupling = coupling_from_tsai_wu(tensor, plane, couplings.at(plane));
    tensor.planes.at(plane).coupling = {coupling, coupling};
  }
  return tensor;
}

/// Every direction whose components are in the proportions of a few steps, scaled by the strengths.
std::vector<Stress> lattice_rays(const Card& card, std::span<const std::size_t> components, int steps) {
  std::vector<Stress> rays{Stress{}};
  for (const std::size_t k : components) {
    std::vector<Stress> longer;
    for (Stress ray : rays) {
      // Both criteria are even in the shears.
      for (int step = k < 3 ? -steps : 0; step <= steps; ++step) {
        ray.at(k) = step * card[(step > 0 ? kPositiveStrength : kNegativeStrength).at(k)] / steps;
        longer.push_back(ray);
      }
    }
    rays = std::move(longer);
  }
  std::erase(rays, Stress{});
  return rays;
}

std::vector<double> index_ratios(const Criterion& above, const Criterion& below,
                                 std::span<const Stress> rays) {
  std::vector<double> ratios(rays.size());
  std::vector<double> divisors(rays.size());
  above.evaluate(rays, ratios);
  below.evaluate(rays, divisors);
  std::ranges::transform(ratios, divisors, ratios.begin(), std::divides());
  return ratios;
}

/// Climbs from a ray by compass search.
double climb(const Criterion& above, const Criterion& below, Stress ray,
             std::span<const std::size_t> components) {
  constexpr int kMostSweeps = 2000;
  double best = above.index(ray) / below.index(ray);
  double step = 0.25;
  for (int sweep = 0; sweep < kMostSweeps && step > 1e-6; ++sweep) {
    const double before = best;
    const double reach = step * above.index(ray);
    for (const std::size_t k : components) {
      for (const double sign : {1.0, -1.0}) {
        Stress trial = ray;
        trial.at(k) += sign * reach * above.card()[kPositiveStrength.at(k)];
        if (const double ratio = above.index(trial) / below.index(trial); ratio > best) {
          best = ratio;
          ray = trial;
        }
      }
    }
    if (best < before * (1 + 1e-10)) step /= 2;
  }
  return best;
}

/// The greatest ratio of the two indices over all directions: a climb from the best ray of each orthant.
double greatest_ratio(const Criterion& above, const Criterion& below,
                      std::span<const std::size_t> components) {
  const std::vector<Stress> rays = lattice_rays(above.card(), components, components.size() > 3 ? 3 : 8);
  const std::vector<double> ratios = index_ratios(above, below, rays);
  std::array<std::pair<double, std::size_t>, 64> starts{};
  for (std::size_t i = 0; i < rays.size(); ++i) {
    std::size_t orthant = 0;
    for (const double component : rays[i]) orthant = 2 * orthant + (component > 0 ? 1 : 0);
    starts.at(orthant) = std::max(starts.at(orthant), {ratios[i], i});
  }
  double greatest = 0;
  for (const auto& [ratio, ray] : starts) {
    if (ratio > 0) greatest = std::max(greatest, climb(above, below, rays[ray], components));
  }
  return greatest;
}

double best_coupling(const TensorCriterion& envelope, std::size_t plane) {
  const StrengthTensor::Plane& terms = envelope.tensor().planes.at(plane);
  if (terms.coupling.low == terms.coupling.high && terms.shear_coupling == std::array{0.0, 0.0}) {
    return tsai_wu_from_coupling(envelope.tensor(), plane, terms.coupling.low);
  }
  const std::array components{kPlaneAxes.at(plane)[0], kPlaneAxes.at(plane)[1], 3 + plane};
  const std::vector<Stress> rays = lattice_rays(envelope.card(), components, 8);
  const auto spread = [&](double coupling) {
    std::array<double, 3> couplings{};
    couplings.at(plane) = coupling;
    const auto [low, high] = std::ranges::minmax(index_ratios(
        envelope, TensorCriterion(envelope.card(), tsai_wu_tensor(envelope.card(), couplings)), rays));
    return high / low;
  };
  return std::round(1e3 * boost::math::tools::brent_find_minima(spread, -0.95, 0.95, 16).first) / 1e3;
}

}  // namespace

InscribedTsaiWu inscribe_tsai_wu(const TensorCriterion& envelope, bool plane_stress) {
  const std::vector<std::size_t> components =
      plane_stress ? std::vector<std::size_t>{0, 1, 3} : std::vector<std::size_t>{0, 1, 2, 3, 4, 5};
  InscribedTsaiWu result;
  for (std::size_t plane = 0; plane < (plane_stress ? 1 : 3); ++plane)
    result.couplings.at(plane) = best_coupling(envelope, plane);
  // Couplings that suit their own planes may not be closed together.
  for (int attempt = 0; attempt < 100 && open_direction(tsai_wu_tensor(envelope.card(), result.couplings));
       ++attempt) {
    for (double& coupling : result.couplings) coupling = round_down(0.9 * coupling, 3);
  }
  const TensorCriterion tsai_wu(envelope.card(), tsai_wu_tensor(envelope.card(), result.couplings));
  const double excess = greatest_ratio(envelope, tsai_wu, components);
  // The margin covers what the search may miss, and the rounding of the numbers written.
  constexpr double kMargin = 1.001;
  result.scale = excess < 1 + 1e-12 ? 1 : round_down(1 / (excess * kMargin), 4);
  result.greatest_loss = std::max(1 - result.scale / greatest_ratio(tsai_wu, envelope, components), 0.0);
  return result;
}

}  // namespace beadwise
