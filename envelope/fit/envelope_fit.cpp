#include "envelope/fit/envelope_fit.hpp"

#include <Eigen/Eigenvalues>

#include <algorithm>

#include "envelope/criteria/ssic.hpp"
#include "materials/assumptions.hpp"
#include "materials/sample.hpp"
#include "solver/calibration/least_squares.hpp"

namespace beadwise {
namespace {

using enum Property;

Property strength_against(std::size_t component, double stress) {
  return (stress > 0 ? kPositiveStrength : kNegativeStrength).at(component);
}

/// An interaction term: its property in the card, its plane, and the two stress components that it couples.
struct Coupling {
  Property property;
  std::size_t plane;
  std::array<std::size_t, 2> components;
};

/// Chooses the constants that the failure points can determine, and makes a card from values of them. The
/// constants are the strengths, followed by the interactions as correlations.
class Parametrization {
 public:
  Parametrization(std::span<const Stress> points, const CriterionKind& kind, Card known)
      : base_(std::move(known)) {
    // The largest stress against each strength is its first guess.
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

  /// Whether the strength is given or fitted, and so not assumed.
  [[nodiscard]] bool establishes(Property strength) const {
    return base_.has(strength) || std::ranges::count(strengths_, strength) > 0;
  }

  /// Removes the interaction with the largest standard error if that error is too large, and says whether it
  /// did. The interaction is then assumed.
  bool drop_undetermined_coupling(const std::vector<Estimate>& estimates) {
    // A chosen threshold, on a correlation that spans -1 to 1. A higher one keeps more interactions, at the
    // risk of fitting noise.
    constexpr double kLargestStandardError = 0.35;
    const auto first = estimates.begin() + static_cast<std::ptrdiff_t>(strengths_.size());
    const auto least_certain =
        std::ranges::max_element(first, estimates.end(), {}, &Estimate::standard_error);
    if (least_certain == estimates.end() || least_certain->standard_error < kLargestStandardError)
      return false;
    const auto coupling = couplings_.begin() + (least_certain - first);
    if (coupling->components[1] < 3) undetermined_couplings_.push_back(coupling->property);
    couplings_.erase(coupling);
    constants_.pop_back();
    return true;
  }

  /// The card with these values of the constants. In a `trial` card, which is the one compared with the
  /// points during the fit, the undetermined couplings are fixed at one end of their assumed range.
  [[nodiscard]] Card card(std::span<const double> values, bool trial = false) const {
    Card card = base_;
    card.holds_estimates = true;
    for (std::size_t i = 0; i < strengths_.size(); ++i)
      card.set(strengths_[i], values[i], Provenance::measured);
    // Beads are at least as strong as the bonds between them.
    if (!card.has(Xt) && card.has(Yt))
      card.set(Xt, {card[Yt], Provenance::assumed, {}, statistics_of({card[Yt]}, Xt)});
    card = with_assumptions(card);
    // Within the assumed range of f*, -0.5 gives the lowest shear strength for an off-axis coupon.
    for (const Property coupling : trial ? undetermined_couplings_ : std::vector<Property>())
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
  /// Adds a constant for each strength that is not given and that governs some point. With each component
  /// divided by its guessed strength, a strength governs a point if the squares of the other components are
  /// small beside that of its component.
  void add_strengths(std::span<const Stress> points, const Card& guess) {
    // A chosen threshold. A higher one fits more strengths, from points that isolate them less well.
    constexpr double kMostOfTheRest = 0.5;
    // Chosen so wide that the points decide: the prior's spread in the logarithm, and bounds around the
    // guess.
    constexpr double kPriorSpread = 3;
    constexpr double kMostBelowGuess = 20;
    constexpr double kMostAboveGuess = 5;
    for (const Property strength : kStrengths) {
      const auto governs = [&](const Stress& point) {
        double governed = 0;
        double rest = 0;
        for (std::size_t k = 0; k < point.size(); ++k) {
          const Property against = strength_against(k, point[k]);
          if (point[k] != 0)
            (against == strength ? governed : rest) += std::pow(point[k] / guess[against], 2);
        }
        return governed > 0 && rest <= kMostOfTheRest * governed;
      };
      if (base_.has(strength) || std::ranges::none_of(points, governs)) continue;
      strengths_.push_back(strength);
      constants_.push_back({"",
                            Dimension::stress,
                            Scale::logarithmic,
                            guess[strength],
                            kPriorSpread,
                            {guess[strength] / kMostBelowGuess, guess[strength] * kMostAboveGuess}});
    }
  }

  /// Adds a constant for an interaction that is not given, if enough points load both of its components.
  void add_coupling(const Coupling& coupling, std::span<const Stress> points, const Card& guess) {
    // Chosen thresholds: the share of its strength from which a component counts as loaded, and the points
    // needed. They are lenient, as `drop_undetermined_coupling` removes what the fit then cannot determine.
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
      if (loading > 0 && coupling.components[1] < 3) undetermined_couplings_.push_back(coupling.property);
      return;
    }
    couplings_.push_back(coupling);
    constants_.push_back({"", Dimension::ratio, Scale::linear, 0, 1, {-kMostCorrelation, kMostCorrelation}});
  }

  /// Scales the correlations down until their matrix is positive definite, which closes the surface. That
  /// matrix is Q - aa' of closure.cpp, normalised to a unit diagonal.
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

  /// A chosen margin from 1, where the surface opens.
  static constexpr double kMostCorrelation = 0.98;
  Card base_;
  std::vector<Property> strengths_;
  /// Couplings of normal stresses that some points load, but do not determine.
  std::vector<Property> undetermined_couplings_;
  std::vector<Coupling> couplings_;
  std::vector<Constant> constants_;
};

/// Caches the failure index of every point, and its derivatives, for the current values of the constants. The
/// derivatives are central differences, so any criterion can be fitted through its index alone.
class IndexTable {
 public:
  IndexTable(std::span<const Stress> points, const CriterionKind& kind, const Parametrization& form)
      : points_(points), kind_(kind), form_(form) {}

  double misfit(std::size_t point, std::span<const double> values, std::span<double> gradient) {
    if (!std::ranges::equal(values, values_)) update(values);
    for (std::size_t i = 0; i < gradient.size(); ++i) gradient[i] = slopes_[i][point];
    return indices_[point] - 1;
  }

  /// The derivative of `measure(values)` with respect to constant `i`.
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
        // A step onto an open surface gets missing indices, so Ceres rejects it. If the surface is open at
        // the start, the values that the user gave are at fault.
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

/// The fitted values as the card states them, with standard errors by the delta method. Shear tests scatter
/// more than tensile ones, so each error is the larger of the pooled estimate and the sandwich estimate,
/// which uses each point's misfit.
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
  // A chosen prior for the scatter of the failure index. It is worth one point, so the data soon outweigh it.
  constexpr double kPriorScatter = 0.08;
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
        {.scatter = kPriorScatter, .scatter_weight = 1, .robust = false});
    if (form.drop_undetermined_coupling(summary.estimates)) continue;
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
