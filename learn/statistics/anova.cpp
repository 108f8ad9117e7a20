#include "learn/statistics/anova.hpp"

#include <boost/math/distributions/fisher_f.hpp>

#include <algorithm>
#include <bit>

#include "core/numeric/statistics.hpp"
#include "learn/regressors/pipeline.hpp"
#include "learn/statistics/linear_fit.hpp"

namespace beadwise {
namespace {

/// Fits to the cell means, weighted by their counts, which gives the same sums of squares as fitting every
/// row.
class Design {
 public:
  Design(const Rows& factors, std::span<const double> response)
      : cells_(factors), target_(cells_.means(response)), rows_(response.size()) {
    for (std::size_t row = 0; row < rows_; ++row)
      within_ += std::pow(response[row] - target_[cells_.of_row[row]], 2);
    for (std::size_t cell = 0; cell < target_.size(); ++cell) target_[cell] *= std::sqrt(cells_.counts[cell]);
    for (std::size_t k = 0; k < factors.width(); ++k) levels_.emplace_back(as_column(cells_.rows.column(k)));
  }

  [[nodiscard]] bool has_empty_cell() const {
    std::size_t all = 1;
    for (const DistinctRows& levels : levels_) all *= levels.counts.size();
    return target_.size() < all;
  }

  /// The error's sum of squares and degrees of freedom under these terms, which are bit masks of the factors.
  [[nodiscard]] std::pair<double, std::size_t> error(const Indices& terms) const {
    Rows columns = columns_of(0);
    for (const std::size_t term : terms) columns.push(columns_of(term).values());
    const LinearFit fit(columns, target_);
    return {within_ + fit.squares, rows_ - fit.rank};
  }

 private:
  [[nodiscard]] Rows columns_of(std::size_t term) const {
    Rows columns(target_.size(), 1);
    std::ranges::transform(cells_.counts, columns[0].begin(), [](double count) { return std::sqrt(count); });
    for (std::size_t k = 0; k < levels_.size(); ++k) {
      if ((term >> k & 1U) == 0) continue;
      const std::size_t last = levels_[k].counts.size() - 1;
      Rows crossed(target_.size(), columns.size() * last);
      for (std::size_t i = 0; i < crossed.size(); ++i) {
        for (std::size_t cell = 0; cell < target_.size(); ++cell) {
          const std::size_t level = levels_[k].of_row[cell];
          crossed[i][cell] = columns[i / last][cell] * (level == i % last ? 1 : level == last ? -1 : 0);
        }
      }
      columns = crossed;
    }
    return columns;
  }

  DistinctRows cells_;
  std::vector<double> target_;
  std::size_t rows_;
  double within_ = 0;
  std::vector<DistinctRows> levels_;
};

Indices terms_up_to(std::size_t factors, int order) {
  Indices terms;
  for (std::size_t term = 1; term < std::size_t{1} << factors; ++term) {
    if (std::popcount(term) <= order) terms.push_back(term);
  }
  std::ranges::stable_sort(terms, {}, [](std::size_t term) { return std::popcount(term); });
  return terms;
}

}  // namespace

Anova factorial_anova(const Rows& settings, std::span<const double> response) {
  Indices factors;
  std::vector<std::array<std::size_t, 2>> confounded;
  Rows by_factor(settings.size());
  for (std::size_t k = 0; k < settings.width(); ++k) {
    const std::size_t levels = DistinctRows(as_column(settings.column(k))).counts.size();
    if (levels < 2 || levels > kMostAnovaLevels) continue;
    const auto same_levels = [&](std::size_t other) {
      Rows pair(settings.size());
      pair.push(settings.column(other));
      pair.push(settings.column(k));
      return DistinctRows(pair.transposed()).counts.size() == levels;
    };
    if (const auto twin = std::ranges::find_if(factors, same_levels); twin != factors.end()) {
      confounded.push_back({*twin, k});
      continue;
    }
    factors.push_back(k);
    by_factor.push(settings.column(k));
  }
  if (factors.empty()) return {};
  const Design design(by_factor.transposed(), response);
  Anova anova{.type = design.has_empty_cell() ? 2 : 3, .confounded = confounded};
  Indices terms;
  for (int order = 3; order > 0 && anova.error_freedom == 0; --order) {
    terms = terms_up_to(factors.size(), order);
    std::tie(anova.error_squares, anova.error_freedom) = design.error(terms);
  }
  if (anova.error_freedom == 0 || anova.error_squares <= 1e-20 * std::pow(mean(response), 2)) return {};

  for (const std::size_t term : terms) {
    Indices others = terms;
    std::erase_if(
        others, [&](std::size_t other) { return anova.type == 3 ? other == term : (other & term) == term; });
    const auto [without, freedom_without] = design.error(others);
    others.push_back(term);
    const auto [with, freedom_with] = design.error(others);
    if (freedom_without <= freedom_with) continue;
    AnovaEffect effect{{}, freedom_without - freedom_with, std::max(without - with, 0.0)};
    for (std::size_t k = 0; k < factors.size(); ++k) {
      if ((term >> k & 1U) != 0) effect.factors.push_back(factors[k]);
    }
    const boost::math::fisher_f distribution(static_cast<double>(effect.freedom),
                                             static_cast<double>(anova.error_freedom));
    effect.f = effect.squares / distribution.degrees_of_freedom1() /
               (anova.error_squares / distribution.degrees_of_freedom2());
    effect.p = cdf(complement(distribution, effect.f));
    anova.effects.push_back(effect);
  }
  return anova;
}

}  // namespace beadwise
