#include "envelope/fit/fit_assessment.hpp"

#include <algorithm>
#include <map>

#include "core/numeric/statistics.hpp"
#include "core/parallel.hpp"
#include "envelope/allowables/basis_value.hpp"
#include "envelope/criteria/ssic.hpp"
#include "materials/assumptions.hpp"

namespace beadwise {
namespace {

/// The squared misfit of each point in cross-validation, under the fit to the other folds. Missing where that
/// fit is impossible.
std::vector<double> held_out_squares(std::span<const Stress> points, const CriterionKind& kind,
                                     const Card& known) {
  constexpr std::size_t kMostFolds = 10;
  const std::size_t folds = std::min<std::size_t>(kMostFolds, points.size());
  std::vector<double> squares(points.size(), kMissing);
  parallel_for(folds, [&](std::size_t fold) {
    std::vector<Stress> rest;
    for (std::size_t i = 0; i < points.size(); ++i) {
      if (i % folds != fold) rest.push_back(points[i]);
    }
    try {
      const auto criterion = kind.make(fit_envelope(rest, kind, known).card);
      for (std::size_t i = fold; i < points.size(); i += folds)
        squares[i] = std::pow(criterion->index(points[i]) - 1, 2);
    } catch (const InputError&) {
      // This fold holds the only points of a strength that every envelope needs.
    }
  });
  return squares;
}

std::vector<double> known_only(std::vector<double> values) {
  std::erase_if(values, [](double value) { return !is_known(value); });
  return values;
}

/// The factor, at most 1, that lowers a mean strength to its basis value, from a sample of failure indices.
/// Their scatter is first multiplied by `widening`, as residuals of a fit scatter less than new points would.
double basis_factor(std::vector<double> indices, double widening, Basis basis) {
  const double centre = mean(indices);
  // Points that lie beyond the envelope on average, as under an assumed coupling, earn no credit for that.
  for (double& index : indices) index = std::min(centre, 1.0) * std::pow(index / centre, widening);
  if (standard_deviation(indices) < 1e-9) return std::min(centre, 1.0);
  return std::min(basis_value(indices, basis, safe_distribution(indices, basis)), 1.0);
}

}  // namespace

std::vector<CriterionScore> compare_criteria(std::span<const Stress> points, const Card& known,
                                             const Progress& progress) {
  std::vector<CriterionScore> scores;
  std::vector<std::vector<double>> squares;
  std::size_t best = 0;
  StepCounter steps(progress, "Comparing criteria", criterion_kinds().size());
  for (const CriterionKind& kind : criterion_kinds()) {
    steps.advance();
    CriterionScore& score = scores.emplace_back(CriterionScore{kind.name});
    squares.emplace_back(points.size(), kMissing);
    try {
      const EnvelopeFit fit = fit_envelope(points, kind, known);
      squares.back() = held_out_squares(points, kind, known);
      score = {kind.name, fit.values.size(), fit.rms, std::sqrt(mean(known_only(squares.back())))};
    } catch (const InputError&) {
      continue;  // Its surface is open for this material.
    }
    // Scores over different points cannot be compared.
    if (known_only(squares.back()).size() < known_only(squares.front()).size()) {
      score.held_out_rms = kMissing;
      std::ranges::fill(squares.back(), kMissing);
    }
    if (score.held_out_rms < scores[best].held_out_rms || !is_known(scores[best].held_out_rms))
      best = scores.size() - 1;
  }
  for (std::size_t k = 0; k < scores.size(); ++k) {
    std::vector<double> excess(points.size());
    std::ranges::transform(squares[k], squares[best], excess.begin(), std::minus());
    excess = known_only(excess);
    // A chosen threshold: an error within 5% of the best is of no practical account, even if significant.
    constexpr double kLeastThatMatters = 1.05;
    scores[k].worse_than_best =
        scores[k].held_out_rms > kLeastThatMatters * scores[best].held_out_rms &&
        mean(excess) > 2 * standard_deviation(excess) / std::sqrt(static_cast<double>(excess.size()));
  }
  return scores;
}

Card allowable_card(const EnvelopeFit& fit, const CriterionKind& kind, std::span<const Stress> points,
                    Basis basis) {
  // A chosen minimum for trusting a sample's scatter. The card's note below quotes this and the next value.
  constexpr std::size_t kLeastSampleSize = 6;
  // The coefficient of variation for smaller samples. Torsion tests of printed ABS scatter by 12%.
  constexpr double kAssumedScatter = 0.15;
  if (points.size() < fit.values.size() + kLeastSpecimens) {
    throw InputError(fit.card.where,
                     count_of(points.size(), "point") + " for " + count_of(fit.values.size(), "constant") +
                         " show no scatter, so they give no allowable",
                     "Add replicates, or ask for the mean envelope with " + parameter("basis", "mean"));
  }
  const auto criterion = kind.make(fit.card);
  std::map<Property, std::vector<double>> samples;
  std::vector<double> all;
  for (const Stress& point : points) {
    const Verdict verdict = criterion->judge(point);
    samples[verdict.governing].push_back(verdict.index);
    all.push_back(verdict.index);
  }
  const double widening =
      std::sqrt(static_cast<double>(all.size()) / static_cast<double>(all.size() - fit.values.size()));
  const double pooled = basis_factor(all, widening, basis);
  Card card = fit.card;
  card.basis = basis;
  card.holds_estimates = false;
  card.provisional = points.size() < kLeastForBasisValue;
  std::vector<std::string> undersampled;
  for (const PropertyInfo& info : all_properties()) {
    const CardValue value = card.entry(info.property);
    if (!card.has(info.property) || info.section != "strength") continue;
    // Assumed strengths are derived again from the lowered ones. An assumed Xt is Yt, and is lowered as Yt
    // is.
    if (value.provenance == Provenance::assumed && info.property != Property::Xt) {
      card.unset(info.property);
      continue;
    }
    const std::vector<double>& sample =
        samples[value.provenance == Provenance::assumed ? Property::Yt : info.property];
    const bool enough = sample.size() >= kLeastSampleSize;
    if (!enough && value.provenance != Provenance::assumed) undersampled.emplace_back(info.name);
    const auto count = static_cast<double>(std::max<std::size_t>(sample.size(), 1));
    const double scatter = enough ? standard_deviation(sample) : kAssumedScatter;
    double factor = enough ? basis_factor(sample, widening, basis)
                           : std::min(pooled, std::exp(scatter * (normal_quantile(share_below(basis)) -
                                                                  kNormal95 / std::sqrt(count))));
    // A strength that the points determine only jointly with others is more uncertain than its sample shows,
    // so it is also lowered by the excess of its standard error.
    if (const auto fitted = std::ranges::find(fit.values, info.property, &FittedValue::property);
        fitted != fit.values.end()) {
      const double variance_of_mean = std::pow(std::max(scatter, fit.rms * widening), 2) / count;
      factor *= std::exp(
          -kNormal95 *
          std::sqrt(std::max(std::pow(fitted->standard_error / fitted->value, 2) - variance_of_mean, 0.0)));
    }
    const double allowable = round_down(value.value * factor, 4);
    card.set(info.property, {allowable, value.provenance, value.where,
                             takes_statistics(info.property)
                                 ? statistics_with_allowable(value.value, scatter, allowable, basis)
                                 : ValueStatistics()});
  }
  if (!undersampled.empty())
    card.notes.push_back("Under six points show the scatter of " + join(undersampled) +
                         ", so 15% is assumed.");
  card = with_assumptions(card);
  // The interactions keep their correlations, which keeps the surface closed.
  const StrengthTensor before = ssic_tensor(fit.card);
  const StrengthTensor after = uncoupled_tensor(card);
  for (std::size_t plane = 0; plane < 3; ++plane) {
    for (std::size_t side = 0; side < 2; ++side) {
      const Property slope = kShearSlopes.at(plane).at(side);
      if (!card.has(slope)) continue;
      const double correlation = shear_correlation(before, plane, side);
      card.set(slope, slope_from_correlation(after, plane, side, correlation), card.entry(slope).provenance);
    }
  }
  return card;
}

}  // namespace beadwise
