#include "envelope/export/inscribed.hpp"

#include <boost/math/tools/minima.hpp>

#include <algorithm>
#include <vector>

#include "envelope/criteria/closure.hpp"

namespace beadwise {
namespace {

/// Steps from zero to each strength in the lattices of directions, for three and for six stress components.
/// They are chosen: a finer lattice is less likely to miss a peak, but costs far more with six components.
constexpr int kStepsInPlane = 8;
constexpr int kStepsInSpace = 3;

StrengthTensor tsai_wu_tensor(const Card& card, const std::array<double, 3>& couplings) {
  StrengthTensor tensor = uncoupled_tensor(card);
  for (std::size_t plane = 0; plane < 3; ++plane) {
    const double coupling = coupling_from_tsai_wu(tensor, plane, couplings.at(plane));
    tensor.planes.at(plane).coupling = {coupling, coupling};
  }
  return tensor;
}

/// The stresses of a lattice over `components`, with `steps` steps from zero to each strength, without the
/// origin.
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

/// The ratio of the two criteria's failure indices along each ray.
std::vector<double> index_ratios(const Criterion& numerator, const Criterion& denominator,
                                 std::span<const Stress> rays) {
  std::vector<double> ratios(rays.size());
  std::vector<double> divisors(rays.size());
  numerator.evaluate(rays, ratios);
  denominator.evaluate(rays, divisors);
  std::ranges::transform(ratios, divisors, ratios.begin(), std::divides());
  return ratios;
}

/// A local maximum of the ratio of the two failure indices, by compass search from `ray`.
double climb(const Criterion& numerator, const Criterion& denominator, Stress ray,
             std::span<const std::size_t> components) {
  // The step is a share of the strengths, and is halved whenever a sweep gains next to nothing. These limits
  // are chosen to converge far inside `kMargin` of `inscribe_tsai_wu`.
  constexpr int kMostSweeps = 2000;
  constexpr double kFirstStep = 0.25;
  constexpr double kLastStep = 1e-6;
  constexpr double kLeastGain = 1e-10;
  double best = numerator.index(ray) / denominator.index(ray);
  double step = kFirstStep;
  for (int sweep = 0; sweep < kMostSweeps && step > kLastStep; ++sweep) {
    const double before = best;
    const double reach = step * numerator.index(ray);
    for (const std::size_t k : components) {
      for (const double sign : {1.0, -1.0}) {
        Stress trial = ray;
        trial.at(k) += sign * reach * numerator.card()[kPositiveStrength.at(k)];
        if (const double ratio = numerator.index(trial) / denominator.index(trial); ratio > best) {
          best = ratio;
          ray = trial;
        }
      }
    }
    if (best < before * (1 + kLeastGain)) step /= 2;
  }
  return best;
}

/// The greatest ratio of the two failure indices over all directions, by a local search from the best lattice
/// ray of each orthant.
double greatest_ratio(const Criterion& numerator, const Criterion& denominator,
                      std::span<const std::size_t> components) {
  const std::vector<Stress> rays =
      lattice_rays(numerator.card(), components, components.size() > 3 ? kStepsInSpace : kStepsInPlane);
  const std::vector<double> ratios = index_ratios(numerator, denominator, rays);
  std::array<std::pair<double, std::size_t>, 64> starts{};
  for (std::size_t i = 0; i < rays.size(); ++i) {
    std::size_t orthant = 0;
    for (const double component : rays[i]) orthant = 2 * orthant + (component > 0 ? 1 : 0);
    starts.at(orthant) = std::max(starts.at(orthant), {ratios[i], i});
  }
  double greatest = 0;
  for (const auto& [ratio, ray] : starts) {
    if (ratio > 0) greatest = std::max(greatest, climb(numerator, denominator, rays[ray], components));
  }
  return greatest;
}

/// The f* of a plane whose Tsai-Wu surface is nearest in shape to the envelope, so that scaling it to fit
/// inside gives up least.
double best_coupling(const TensorCriterion& envelope, std::size_t plane) {
  const StrengthTensor::Plane& terms = envelope.tensor().planes.at(plane);
  if (terms.coupling.low == terms.coupling.high && terms.shear_coupling == std::array{0.0, 0.0}) {
    return tsai_wu_from_coupling(envelope.tensor(), plane, terms.coupling.low);
  }
  const std::array components{kPlaneAxes.at(plane)[0], kPlaneAxes.at(plane)[1], 3 + plane};
  const std::vector<Stress> rays = lattice_rays(envelope.card(), components, kStepsInPlane);
  const auto spread = [&](double coupling) {
    std::array<double, 3> couplings{};
    couplings.at(plane) = coupling;
    const auto [low, high] = std::ranges::minmax(index_ratios(
        envelope, TensorCriterion(envelope.card(), tsai_wu_tensor(envelope.card(), couplings)), rays));
    return high / low;
  };
  // The surface opens at |f*| = 1, so the search stops a chosen margin short of that.
  constexpr double kLargestCoupling = 0.95;
  return std::round(
             1e3 *
             boost::math::tools::brent_find_minima(spread, -kLargestCoupling, kLargestCoupling, 16).first) /
         1e3;
}

}  // namespace

InscribedTsaiWu inscribe_tsai_wu(const TensorCriterion& envelope, bool plane_stress) {
  const std::vector<std::size_t> components =
      plane_stress ? std::vector<std::size_t>{0, 1, 3} : std::vector<std::size_t>{0, 1, 2, 3, 4, 5};
  InscribedTsaiWu result;
  for (std::size_t plane = 0; plane < (plane_stress ? 1 : 3); ++plane)
    result.couplings.at(plane) = best_coupling(envelope, plane);
  // Couplings that each close their own plane may leave the whole surface open. Shrink them until it closes.
  constexpr double kShrinkFactor = 0.9;
  for (int attempt = 0; attempt < 100 && open_direction(tsai_wu_tensor(envelope.card(), result.couplings));
       ++attempt) {
    for (double& coupling : result.couplings) coupling = round_down(kShrinkFactor * coupling, 3);
  }
  const TensorCriterion tsai_wu(envelope.card(), tsai_wu_tensor(envelope.card(), result.couplings));
  const double excess = greatest_ratio(envelope, tsai_wu, components);
  // A chosen margin for what the search may miss, and for the rounding of the numbers written.
  constexpr double kMargin = 1.001;
  result.scale = excess < 1 + 1e-12 ? 1 : round_down(1 / (excess * kMargin), 4);
  result.greatest_loss = std::max(1 - result.scale / greatest_ratio(tsai_wu, envelope, components), 0.0);
  return result;
}

}  // namespace beadwise
