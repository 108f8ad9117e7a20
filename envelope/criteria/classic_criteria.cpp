#include "envelope/criteria/classic_criteria.hpp"

#include <fmt/core.h>

#include <cmath>

#include "core/parallel.hpp"
#include "envelope/criteria/batch_kernel.hpp"
#include "envelope/criteria/closure.hpp"

namespace beadwise {
namespace {

/// The reciprocal of the strength against each stress component, for each sign of the component.
struct Weights {
  Stress positive{}, negative{};

  explicit Weights(const Card& card) {
    for (std::size_t k = 0; k < positive.size(); ++k) {
      positive[k] = 1 / card[kPositiveStrength.at(k)];
      negative[k] = 1 / card[kNegativeStrength.at(k)];
    }
  }
  /// The weight of component `k` for the sign of `stress`.
  [[nodiscard]] double of(std::size_t k, double stress) const {
    const double up = positive[k];
    const double down = negative[k];
    return stress >= 0 ? up : down;
  }
  /// The size of `stress` over the strength against it.
  [[nodiscard]] double share(std::size_t k, double stress) const { return std::abs(stress) * of(k, stress); }
};

double square(double x) { return x * x; }
// Unlike std::max and std::min, these take and return values, which lets the loops vectorise.
double larger(double a, double b) { return a > b ? a : b; }
double smaller(double a, double b) { return a < b ? a : b; }

/// Of the weights of a plane's two axes, the one that sets their coupling: that of axis 1 in plane 12, and
/// that of the stronger axis in the other planes.
double leading(std::size_t plane, double first, double second) {
  return plane == 0 ? first : smaller(first, second);
}

void require_closed(const Card& card, const StrengthTensor& tensor, std::string_view name) {
  if (!open_direction(tensor)) return;
  throw InputError(
      card.where,
      fmt::format("the {} surface is open for these strengths: it needs axis 1 to be over half as strong "
                  "as axis 2, and the three axes to differ",
                  name),
      "Use another criterion");
}

BEADWISE_VECTORIZED void evaluate_tsai_hill(const Weights w, std::span<const Stress> stresses,
                                            std::span<double> indices) {
  evaluate_in_blocks(
      stresses, indices, [&w](double s1, double s2, double s3, double s12, double s23, double s13) {
        const double x = w.of(0, s1);
        const double y = w.of(1, s2);
        const double z = w.of(2, s3);
        const auto with_s3 = [s3](double other) { return s3 < 0 && other < 0 ? 0 : s3 * other; };
        return std::sqrt(square(s1 * x) + square(s2 * y) + square(s3 * z) + square(w.share(3, s12)) +
                         square(w.share(4, s23)) + square(w.share(5, s13)) -
                         s1 * s2 * square(leading(0, x, y)) - with_s3(s2) * square(leading(1, y, z)) -
                         with_s3(s1) * square(leading(2, x, z)));
      });
}

/// Hashin's matrix mode for the normal stress on axis `k`, as an index proportional to the load. `shear` is
/// the sum of (stress / strength)^2 of the two shear stresses on that axis's face.
double hashin_matrix(const Weights& w, std::size_t k, double stress, double shear) {
  const double curvature =
      stress >= 0 ? square(w.positive[k]) : square(smaller(w.positive[4] / 2, w.negative[k]));
  const double half_linear = stress >= 0 ? 0 : (curvature / w.negative[k] - w.negative[k]) * stress / 2;
  return half_linear + std::sqrt(square(half_linear) + curvature * stress * stress + shear);
}

BEADWISE_VECTORIZED void evaluate_hashin(const Weights w, std::span<const Stress> stresses,
                                         std::span<double> indices) {
  evaluate_in_blocks(
      stresses, indices, [&w](double s1, double s2, double s3, double s12, double s23, double s13) {
        const double t12 = square(w.share(3, s12));
        const double t23 = square(w.share(4, s23));
        const double t13 = square(w.share(5, s13));
        const double bead = std::sqrt(square(w.share(0, s1)) + (s1 >= 0 ? t12 + t13 : 0));
        return larger(bead, larger(hashin_matrix(w, 1, s2, t12 + t23), hashin_matrix(w, 2, s3, t13 + t23)));
      });
}

BEADWISE_VECTORIZED void evaluate_maximum(const Weights w, std::span<const Stress> stresses,
                                          std::span<double> indices) {
  evaluate_in_blocks(
      stresses, indices, [&w](double s1, double s2, double s3, double s12, double s23, double s13) {
        return larger(larger(larger(w.share(0, s1), w.share(1, s2)), larger(w.share(2, s3), w.share(3, s12))),
                      larger(w.share(4, s23), w.share(5, s13)));
      });
}

class WeightedCriterion final : public Criterion {
 public:
  using Kernel = void (*)(Weights, std::span<const Stress>, std::span<double>);

  WeightedCriterion(const Card& card, Kernel kernel) : Criterion(card), weights_(card), kernel_(kernel) {}
  void evaluate(std::span<const Stress> stresses, std::span<double> indices) const override {
    kernel_(weights_, stresses, indices);
  }

 private:
  Weights weights_;
  Kernel kernel_;
};

}  // namespace

std::unique_ptr<Criterion> tsai_hill(const Card& card) {
  // The couplings lower the index only between stresses of one sign, so the surface is closed if it is closed
  // with the tensile strengths and with the compressive ones.
  const Weights weights(card);
  for (const bool is_tension : {true, false}) {
    const Stress& w = is_tension ? weights.positive : weights.negative;
    StrengthTensor tensor;
    for (std::size_t k = 0; k < 3; ++k) {
      const double coupling =
          !is_tension && k > 0
              ? 0
              : -square(leading(k, w.at(kPlaneAxes.at(k)[0]), w.at(kPlaneAxes.at(k)[1]))) / 2;
      tensor.normal.at(k) = square(w.at(k));
      tensor.planes.at(k) = {square(w.at(3 + k)), {coupling, coupling}};
    }
    require_closed(card, tensor, "Tsai-Hill");
  }
  return std::make_unique<WeightedCriterion>(card, evaluate_tsai_hill);
}

StrengthTensor hoffman_tensor(const Card& card) {
  const Weights w(card);
  StrengthTensor tensor = uncoupled_tensor(card);
  for (std::size_t plane = 0; plane < 3; ++plane) {
    const auto [i, j] = kPlaneAxes.at(plane);
    const double tsai_wu =
        -leading(plane, w.positive.at(i) * w.negative.at(i), w.positive.at(j) * w.negative.at(j)) / 2;
    const double coupling = tsai_wu + coupling_from_tsai_wu(tensor, plane, 0);
    tensor.planes.at(plane).coupling = {coupling, coupling};
  }
  require_closed(card, tensor, "Hoffman");
  tensor.denies_pressure_credit = true;
  return tensor;
}

std::unique_ptr<Criterion> hashin(const Card& card) {
  return std::make_unique<WeightedCriterion>(card, evaluate_hashin);
}

std::unique_ptr<Criterion> maximum_stress(const Card& card) {
  return std::make_unique<WeightedCriterion>(card, evaluate_maximum);
}

}  // namespace beadwise
