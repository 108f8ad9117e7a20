#include "envelope/fit/envelope_fit.hpp"

#include <Eigen/Eigenvalues>

#include <algorithm>

#include "envelope/criteria/ssic.hpp"
#include "materials/assumptions.hpp"
#include "solver/calibration/least_squares.hpp"

namespace beadwise {
namespace {

using enum Property;

Property strength_against(std::size_t component, double stress) {
  return (stress > 0 ? kPositiveStrength : kNegativeStrength).at(component);
}

/// An interaction, and the two components that it couples.
struct Coupling {
  Property property;
  std::size_t plane;
  std::array<std::size_t, 2> components;
};

/// Which constants the points can fix, and the card that a choice of them makes.
class Parametrization {
 public:
  Parametrization(std::span<const Stress> points, const CriterionKind& kind, Card known)
      : base_(std::move(known)) {
    // The largest stress of each kind is the first guess of its strength.
    Card guess = base_;
    for (const Stress& point : points) {
      for (std::size_t k = 0; k < point.size(); ++k) {
        const Property strength = strength_against(k, point[k]);
        if (point[k] != 0 && !base_.has(strength))
          guess.set(strength, std::fmax(guess[strength], std::abs(point[k])), Provenance::measured);
      }
    }
    add_strengths(points, guess);
    for (std::size_t plane = 0; plane < 3 && kind.interactions != Interactions::none; ++plane) {
      const auto axes = kPlaneAxes.at(plane);
      const auto unfixed = planes_with_assumed_coupling(base_);
      const std::string name(kComponentNames.at(3 + plane).substr(1));
      if (std::ranges::count(unfixed, name) > 0)
        add_coupling({kTsaiWuCouplings.at(plane), plane, axes}, points, guess);
      for (std::size_t side = 0; side < 2 && kind.interactions == Interactions::normal_and_shear; ++side) {
        add_coupling({kShearSlopes.at(plane).at(side), plane, {axes.at(side), 3 + plane}}, points, guess);
      }
    }
  }

  [[nodiscard]] const std::vector<Constant>& constants() const { return constants_; }
  [[nodiscard]] Property property(std::size_t index) const {
    return index < strengths_.size() ? strengths_[index] : couplings_[index - strengths_.size()].property;
  }

  [[nodiscard]] bool establishes(Property strength) const {
    return base_.has(strength) || std::ranges::count(strengths_, strength) > 0;
  }

  /// Leaves out the interaction that the fit determines least, if that is too little. It is then assumed.
  bool drop_vague_coupling(const std::vector<Estimate>& estimates) {
    constexpr double kVague = 0.35;
    const auto first = estimates.begin() + static_cast<std::ptrdiff_t>(strengths_.size());
    const auto vaguest = std::ranges::max_element(first, estimates.end(), {}, &Estimate::standard_error);
    if (vaguest == estimates.end() || vaguest->standard_error < kVague) return false;
    const auto coupling = couplings_.begin() + (vaguest - first);
    if (coupling->components[1] < 3) pinned_.push_back(coupling->property);
    couplings_.erase(coupling);
    constants_.pop_back();
    return true;
  }

  /// A `trial` card is the one whose index is fitted.
  [[nodiscard]] Card card(std::span<const double> values, bool trial = false) const {
    Card card = base_;
    for (std::size_t i = 0; i < strengths_.size(); ++i)
      card.set(strengths_[i], values[i], Provenance::measured);
    // Beads are at least as strong as the bonds between them.
    if (!card.has(Xt) && card.has(Yt)) card.set(Xt, card[Yt], Provenance::assumed);
    card = with_assumptions(card);
    // Of the couplings assumed, this one leaves an off-axis coupon the lowest shear strength.
    for (const Property coupling : trial ? pinned_ : std::vector<Property>())
      card.set(coupling, -0.5, Provenance::assumed);
    const StrengthTensor f = uncoupled_tensor(card);
    const std::vector<double> correlations = admissible(values.subspan(strengths_.size()));
    for (std::size_t i = 0; i < couplings_.size(); ++i) {
      const auto& [property, plane, components] = couplings_[i];
      const std::size_t side = components[0] == kPlaneAxes.at(plane)[0] ? 0 : 1;
      const bool shear = components[1] >= 3;
      card.set(property, shear ? slope_from_correlation(f, plane, side, correlations[i]) : correlations[i],
               Provenance::measured);
    }
    return card;
  }

  [[nodiscard]] Card card_without_interaction(std::vector<double> values) const {
    std::fill(values.begin() + static_cast<std::ptrdiff_t>(strengths_.size()), values.end(), 0);
    return card(values);
  }

 private:
  /// A strength governs a point if the point, scaled by the guesses, uses little else.
  void add_strengths(std::span<const Stress> points, const Card& guess) {
    constexpr double kMostOfTheRest = 0.5;
    for (const Property strength : kStrengths) {
      const auto governs = [&](const Stress& point) {
        double own = 0;
        double rest = 0;
        for (std::size_t k = 0; k < point.size(); ++k) {
          const Property against = strength_against(k, point[k]);
          if (point[k] != 0) (against == strength ? own : rest) += std::pow(point[k] / guess[against], 2);
        }
        return own > 0 && rest <= kMostOfTheRest * own;
      };
      if (base_.has(strength) || std::ranges::none_of(points, governs)) continue;
      strengths_.push_back(strength);
      constants_.push_back({"",
                            Dimension::stress,
                            Scale::logarithmic,
                            guess[strength],
                            3,
                            {guess[strength] / 20, guess[strength] * 5}});
    }
  }

  void add_coupling(const Coupling& coupling, std::span<const Stress> points, const Card& guess) {
    constexpr double kLeastShare = 0.05;
    constexpr std::ptrdiff_t kLeastPoints = 2;
    const auto loads_both = [&](const Stress& point) {
      return std::ranges::all_of(coupling.components, [&](std::size_t k) {
        const Property strength = strength_against(k, point.at(k));
        return establishes(strength) && std::abs(point.at(k)) > kLeastShare * guess[strength];
      });
    };
    if (base_.has(coupling.property)) return;
    if (const auto loading = std::ranges::count_if(points, loads_both); loading < kLeastPoints) {
      if (loading > 0 && coupling.components[1] < 3) pinned_.push_back(coupling.property);
      return;
    }
    couplings_.push_back(coupling);
    constants_.push_back({"", Dimension::ratio, Scale::linear, 0, 1, {-kMostCorrelation, kMostCorrelation}});
  }

  /// Shrinks the correlations until their matrix, which is Q - aa' in Tsai and Wu's units, is positive
  /// definite.
  [[nodiscard]] std::vector<double> admissible(std::span<const double> wanted) const {
    Eigen::MatrixXd off_diagonal = Eigen::MatrixXd::Zero(6, 6);
    for (std::size_t i = 0; i < couplings_.size(); ++i) {
      const auto [first, second] = couplings_[i].components;
      off_diagonal(static_cast<Eigen::Index>(second), static_cast<Eigen::Index>(first)) = wanted[i];
    }
    const double lowest =
        Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd>(off_diagonal, Eigen::EigenvaluesOnly).eigenvalues()[0];
    std::vector<double> result(wanted.begin(), wanted.end());
    for (double& value : result) value *= kMostCorrelation / std::max(-lowest, kMostCorrelation);
    return result;
  }

  static constexpr double kMostCorrelation = 0.98;
  Card base_;
  std::vector<Property> strengths_, pinned_;
  std::vector<Coupling> couplings_;
  std::vector<Constant> constants_;
};

/// Any criterion can be fitted through its index alone, so derivatives are central differences.
class IndexTable {
 public:
  IndexTable(std::span<const Stress> points, const CriterionKind& kind, const Parametrization& form)
      : points_(points), kind_(kind), form_(form) {}

  double misfit(std::size_t point, std::span<const double> values, std::span<double> gradient) {
    if (!std::ranges::equal(values, values_)) update(values);
    for (std::size_t i = 0; i < gradient.size(); ++i) gradient[i] = slopes_[i][point];
    return indices_[point] - 1;
  }

  /// The change of `measure` per unit of constant `i`.
  template <class Measure>
  static std::vector<double> slope(const Parametrization& form, std::vector<double> values, std::size_t i,
                                   const Measure& measure) {
    const double step = 1e-6 * form.constants()[i].step_at(values[i]);
    values[i] += step;
    std::vector<double> result = measure(values);
    values[i] -= 2 * step;
    std::ranges::transform(result, measure(values), result.begin(),
                           [=](double up, double down) { return (up - down) / (2 * step); });
    return result;
  }

 private:
  void update(std::span<const double> values) {
    const auto indices_at = [&](std::span<const double> trial) {
      std::vector<double> indices(points_.size(), kMissing);
      try {
        kind_.make(form_.card(trial, true))->evaluate(points_, indices);
      } catch (const InputError&) {
        // A step onto an open surface is rejected like any other that fails. A start on one is the user's.
        if (indices_.empty()) throw;
      }
      return indices;
    };
    values_.assign(values.begin(), values.end());
    indices_ = indices_at(values);
    slopes_.clear();
    for (std::size_t i = 0; i < values.size(); ++i) slopes_.push_back(slope(form_, values_, i, indices_at));
  }

  std::span<const Stress> points_;
  const CriterionKind& kind_;
  const Parametrization& form_;
  std::vector<double> values_, indices_;
  std::vector<std::vector<double>> slopes_;
};

/// The card's values, with standard errors by the delta method. Shear tests scatter more than tensile ones,
/// so each error is the larger of that from the pooled scatter and that from each point's own misfit.
std::vector<FittedValue> fitted_values(const Parametrization& form, const LeastSquaresSummary& summary,
                                       std::span<const double> misfits) {
  const std::size_t count = form.constants().size();
  const auto card_values = [&](std::span<const double> values) {
    const Card card = form.card(values);
    std::vector<double> result(count);
    for (std::size_t i = 0; i < count; ++i) result[i] = card[form.property(i)];
    return result;
  };
  std::vector<std::vector<double>> slopes(count);
  for (std::size_t i = 0; i < count; ++i)
    slopes[i] = IndexTable::slope(form, summary.values(), i, card_values);
  const std::vector<double> values = card_values(summary.values());
  const Card uncoupled = form.card_without_interaction(summary.values());
  std::vector<FittedValue> fitted;
  for (std::size_t k = 0; k < count; ++k) {
    double variance = 0;
    for (std::size_t i = 0; i < count; ++i) {
      for (std::size_t j = 0; j < count; ++j)
        variance += slopes[i][k] *
                    summary.covariance(static_cast<Eigen::Index>(i), static_cast<Eigen::Index>(j)) *
                    slopes[j][k];
    }
    double sandwich = 0;
    for (std::size_t point = 0; point < misfits.size(); ++point) {
      double shift = 0;
      for (std::size_t i = 0; i < count; ++i)
        shift += slopes[i][k] *
                 summary.influence(static_cast<Eigen::Index>(i), static_cast<Eigen::Index>(point)) *
                 misfits[point];
      sandwich += shift * shift;
    }
    const auto points = static_cast<double>(misfits.size());
    variance = std::max(variance, sandwich * points / std::max(points - static_cast<double>(count), 1.0));
    const bool interaction = describe(form.property(k)).dimension == Dimension::ratio;
    fitted.push_back({form.property(k), values[k], std::sqrt(variance),
                      interaction ? uncoupled[form.property(k)] : kMissing});
  }
  return fitted;
}

}  // namespace

EnvelopeFit fit_envelope(std::span<const Stress> points, const CriterionKind& kind, const Card& known) {
  Parametrization form(points, kind, known);
  if (!form.establishes(Yt)) {
    throw InputError(known.where, "no point is in tension across the beads, so Yt is unknown",
                     "Add such points, or give " + parameter("measured", "Yt=VALUE"));
  }
  EnvelopeFit fit;
  while (true) {
    std::vector<double> start(form.constants().size());
    std::ranges::transform(form.constants(), start.begin(), &Constant::prior);
    fit = {form.card(start)};
    if (start.empty()) break;
    IndexTable table(points, kind, form);
    table.misfit(0, start, {});
    const LeastSquaresSummary summary = fit_constants(
        form.constants(), points.size(),
        [&](auto point, auto values, auto gradient) { return table.misfit(point, values, gradient); },
        {.scatter = 0.08, .scatter_weight = 1, .robust = false});
    if (form.drop_vague_coupling(summary.estimates)) continue;
    std::vector<double> misfits(points.size());
    for (std::size_t point = 0; point < points.size(); ++point)
      misfits[point] = table.misfit(point, summary.values(), {});
    fit = {form.card(summary.values()), fitted_values(form, summary, misfits)};
    break;
  }
  const auto criterion = kind.make(fit.card);
  for (const Stress& point : points)
    fit.rms += std::pow(criterion->index(point) - 1, 2) / static_cast<double>(points.size());
  fit.rms = std::sqrt(fit.rms);
  return fit;
}

}  // namespace beadwise
