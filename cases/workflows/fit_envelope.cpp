#include "cases/workflows/fit_envelope.hpp"

#include <fmt/core.h>

#include <filesystem>

namespace beadwise {
namespace {

Position position_of(const FailurePoints& points, std::size_t point) {
  return {points.source, point < points.lines.size() ? points.lines[point] : 0};
}

void require_finite(const FailurePoints& points) {
  if (points.stresses.empty())
    throw InputError({points.source}, "there is no failure point", "Give a stress for each broken specimen");
  for (std::size_t i = 0; i < points.stresses.size(); ++i) {
    if (!std::ranges::all_of(points.stresses[i], [](double component) { return std::isfinite(component); }))
      throw InputError(position_of(points, i), "a failure point is not finite", "Correct it, or remove it");
  }
}

void refuse_outliers(const Criterion& mean, const FailurePoints& points) {
  // The failure indices that count as scatter. A chosen range: a narrower one would refuse real tests, and a
  // wider one would let typing errors distort the fit.
  constexpr Range kScatter{0.5, 2};
  for (std::size_t i = 0; i < points.stresses.size(); ++i) {
    const double index = mean.index(points.stresses[i]);
    if (kScatter.contains(index)) continue;
    throw InputError(
        position_of(points, i),
        fmt::format("this point lies at {:.2f} times the fitted envelope, and would distort it", index),
        "Correct it, or remove it if the test was faulty");
  }
}

}  // namespace

FittedEnvelope fit_failure_points(const FailurePoints& points, const EnvelopeFitOptions& options) {
  require_finite(points);
  Card known = options.known;
  known.where = {points.source};
  const std::string file = std::filesystem::path(points.source).filename().string();
  known.notes = {fmt::format("Fitted to {}{}.", count_of(points.stresses.size(), "failure point"),
                             file.empty() ? "" : " in " + file)};
  const CriterionKind& kind = criterion_kind_of(known);
  FittedEnvelope result{fit_envelope(points.stresses, kind, known)};
  const auto criterion_with = [&](Card card) {
    card.criterion = kind.name;
    return kind.make(card);
  };
  Envelope& envelope = result.envelope;
  envelope.criterion = criterion_with(result.fit.card);
  refuse_outliers(*envelope.criterion, points);
  if (options.basis != Basis::mean)
    envelope = {criterion_with(allowable_card(result.fit, kind, points.stresses, options.basis)),
                envelope.criterion};
  result.scores = compare_criteria(points.stresses, known, options.progress);
  return result;
}

}  // namespace beadwise
