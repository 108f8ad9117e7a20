#include "learn/statistics/anova.hpp"

#include <boost/math/distributions/fisher_f.hpp>

#include <algorithm>
#include <bit>
#include <utility>

#include "core/numeric/statistics.hpp"
#include "learn/statistics/linear_fit.hpp"

namespace beadwise {
namespace {

/// A factorial design, whose cells are the tested combinations of levels. It is fitted to the cell means,
/// weighted by their counts, which gives the same sums of squares as fitting every row.
class Design {
 public:
  Design(const RowMatrix& factors, std::span<const double> response)
      : cells_(factors), target_(cells_.means(response)), rows_(response.size()) {
    for (std::size_t row = 0; row < rows_; ++row)
      within_ += std::pow(response[row] - target_[cells_.of_row[row]], 2);
    for (std::size_t cell = 0; cell < target_.size(); ++cell) target_[cell] *= std::sqrt(cells_.counts[cell]);
    for (Eigen::Index k = 0; k < factors.cols(); ++k) levels_.emplace_back(cells_.rows.col(k));
  }

  [[nodiscard]] bool has_empty_cell() const {
    std::size_t all = 1;
    for (const DistinctRows& levels : levels_) all *= levels.counts.size();
    return target_.size() < all;
  }

  /// The error's sum of squares and degrees of freedom under these terms, which are bit masks of the factors.
  [[nodiscard]] std::pair<double, std::size_t> error(const Indices& terms) const {
    std::vector<Eigen::MatrixXd> blocks{columns_of(0)};
    Eigen::Index width = 1;
    for (const std::size_t term : terms) width += blocks.emplace_back(columns_of(term)).cols();
    Eigen::MatrixXd design(std::ssize(target_), width);
    Eigen::Index filled = 0;
    for (const Eigen::MatrixXd& block : blocks) {
      design.middleCols(filled, block.cols()) = block;
      filled += block.cols();
    }
    const LinearFit fit(design, target_);
    return {within_ + fit.squares, rows_ - fit.rank};
  }

 private:
  /// The term's weighted sum contrasts, with a row for each cell. Term 0 is the constant.
  [[nodiscard]] Eigen::MatrixXd columns_of(std::size_t term) const {
    Eigen::MatrixXd columns = as_column(cells_.counts).cwiseSqrt();
    for (std::size_t k = 0; k < levels_.size(); ++k) {
      if ((term >> k & 1U) == 0) continue;
      const Eigen::Index last = levels_[k].rows.rows() - 1;
      Eigen::MatrixXd crossed(columns.rows(), columns.cols() * last);
      for (Eigen::Index i = 0; i < crossed.cols(); ++i) {
        for (Eigen::Index cell = 0; cell < crossed.rows(); ++cell) {
          const Eigen::Index level = levels_[k].of_row[cell];
          crossed(cell, i) = columns(cell, i / last) * (level == i % last ? 1 : level == last ? -1 : 0);
        }
      }
      columns = std::move(crossed);
    }
    return columns;
  }

  DistinctRows cells_;
  std::vector<double> target_;  ///< Each cell's mean, times the square root of its count.
  std::size_t rows_;
  double within_ = 0;                 ///< The sum of squares of the rows around their cells' means.
  std::vector<DistinctRows> levels_;  ///< For each factor, its levels among the cells.
};

/// The bit masks of all effects of up to `order` factors, main effects first.
Indices terms_up_to(std::size_t factors, int order) {
  Indices terms;
  for (std::size_t term = 1; term < std::size_t{1} << factors; ++term) {
    if (std::popcount(term) <= order) terms.push_back(term);
  }
  std::ranges::stable_sort(terms, {}, [](std::size_t term) { return std::popcount(term); });
  return terms;
}

}  // namespace

Anova factorial_anova(const RowMatrix& settings, std::span<const double> response) {
  Indices factors;
  std::vector<std::array<std::size_t, 2>> confounded;
  for (std::size_t k = 0; std::cmp_less(k, settings.cols()); ++k) {
    const std::size_t levels = DistinctRows(settings.col(static_cast<Eigen::Index>(k))).counts.size();
    if (levels < 2 || levels > kMostAnovaLevels) continue;
    const auto same_levels = [&](std::size_t other) {
      return DistinctRows(settings(Eigen::all, std::array{other, k})).counts.size() == levels;
    };
    if (const auto twin = std::ranges::find_if(factors, same_levels); twin != factors.end()) {
      confounded.push_back({*twin, k});
      continue;
    }
    factors.push_back(k);
  }
  if (factors.empty()) return {};
  const Design design(settings(Eigen::all, factors), response);
  Anova anova{.type = design.has_empty_cell() ? 2 : 3, .confounded = confounded};
  Indices terms;
  for (int order = 3; order > 0 && anova.error_freedom == 0; --order) {
    terms = terms_up_to(factors.size(), order);
    std::tie(anova.error_squares, anova.error_freedom) = design.error(terms);
  }
  constexpr double kRounding = 1e-20;  // A smaller error, relative to the squared mean, is an exact fit.
  if (anova.error_freedom == 0 || anova.error_squares <= kRounding * std::pow(mean(response), 2)) return {};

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
