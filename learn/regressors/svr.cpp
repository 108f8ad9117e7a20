#include <algorithm>
#include <cmath>
#include <cstring>

#include "core/parallel.hpp"
#include "learn/regressors/kernel_expansion.hpp"

// Epsilon-SVR minimises b'Kb/2 - y'b + epsilon |b|_1 over the weights b, with |b_i| <= C and sum b = 0, here
// by Fan, Chen and Lin's sequential minimal optimisation: each step raises one weight and lowers another by
// the same amount. Replicates share a row of K, so only the total weight of each distinct row is kept.
namespace beadwise {
namespace {

constexpr std::size_t kLanes = 4;  ///< The doubles in an AVX2 register.
using Lanes = double __attribute__((vector_size(kLanes * sizeof(double))));
/// The slope of the cost beyond a weight's bound: infinite in effect, but its square does not overflow.
constexpr double kSlopeAtBound = 1e150;

struct Maximum {
  double value;
  Eigen::Index index;
};

/// The greatest of `count` scores, and its index. `score(i, result)` gives the `kLanes` scores from index i
/// on. `count` must be a multiple of twice `kLanes`.
template <class Score>
Maximum greatest(std::size_t count, const Score& score) {
  std::array<Lanes, 2> best{Lanes{} - HUGE_VAL, Lanes{} - HUGE_VAL};
  std::array<Lanes, 2> where{};
  Lanes place{0, 1, 2, 3};
  for (std::size_t i = 0; i < count; i += 2 * kLanes) {
#pragma GCC unroll 2
    for (std::size_t half = 0; half < 2; ++half) {
      Lanes value;
      score(i + half * kLanes, value);
      where[half] = value > best[half] ? place : where[half];
      best[half] = value > best[half] ? value : best[half];
      place += kLanes;
    }
  }
  where[0] = best[1] > best[0] ? where[1] : where[0];
  best[0] = best[1] > best[0] ? best[1] : best[0];
  std::size_t lane = 0;
  for (std::size_t other = 1; other < kLanes; ++other) lane = best[0][other] > best[0][lane] ? other : lane;
  return {best[0][lane], static_cast<Eigen::Index>(where[0][lane])};
}

void load(const double* source, Lanes& lanes) { std::memcpy(&lanes, source, sizeof lanes); }

/// For each pair of distinct rows, the kernel, and one over the cost's curvature when weight moves from one
/// to the other. The rows are padded with zeros to the length that `greatest` needs.
struct PairTables {
  RowMatrix kernel, inverse_curvature;

  explicit PairTables(const RowMatrix& gram) {
    constexpr double kLeastCurvature = 1e-12;  // LIBSVM's tau.
    constexpr Eigen::Index kBlock = 2 * kLanes;
    const Eigen::Index size = gram.rows();
    kernel = inverse_curvature = RowMatrix::Zero(size, (size + kBlock - 1) / kBlock * kBlock);
    kernel.leftCols(size) = gram;
    inverse_curvature.leftCols(size) = (2 - 2 * gram.array()).max(kLeastCurvature).inverse();
  }
};

/// Finds the weights for one target. Each solution is the warm start for the next value of C.
class Solver {
 public:
  Solver(const DistinctRows& distinct, const PairTables& tables, std::span<const double> target)
      : tables_(tables),
        targets_(distinct.counts.size()),
        totals_(targets_.size()),
        fitted_(tables.kernel.cols()),
        rise_(fitted_.size(), kSlopeAtBound),
        fall_(fitted_.size(), -kSlopeAtBound),
        room_up_(targets_.size()),
        room_down_(targets_.size()) {
    for (std::size_t row = 0; row < target.size(); ++row)
      targets_[distinct.of_row[row]].push_back(target[row]);
  }

  /// Optimises `weights()`, and returns the offset of the kernel expansion.
  double solve(double c, double epsilon) {
    // Scaling the last solution keeps the weights that were at their bound there.
    const double scale = c_ > 0 && (c < c_ || mostly_at_bounds()) ? c / c_ : 1;
    for (double& total : totals_) total *= scale;
    for (double& value : fitted_) value *= scale;
    c_ = c;
    epsilon_ = epsilon;
    for (std::size_t row = 0; row < totals_.size(); ++row) update_slopes(row);
    return iterate(*this);
  }

  [[nodiscard]] const std::vector<double>& weights() const { return totals_; }

 private:
  [[nodiscard]] bool mostly_at_bounds() const {
    const auto at_bound = [&](double total) {
      return std::abs(total / c_ - std::round(total / c_)) < 1e-9 && total != 0;
    };
    return 2 * static_cast<std::size_t>(std::ranges::count_if(totals_, at_bound)) > totals_.size();
  }

  /// Sets the slopes of a row's cost on each side of its total weight, and the distances to the next kinks.
  /// A row's total weight is best spread over its replicates by raising them in turn from -C through 0 to C,
  /// the highest target first. So its cost is piecewise linear, with a kink at each multiple of C.
  void update_slopes(std::size_t row) {
    const std::vector<double>& replicates = targets_[row];
    const auto count = static_cast<double>(replicates.size());
    const double place = totals_[row] / c_ + count;
    const double nearest = std::round(place);
    const bool at_kink = std::abs(place - nearest) < 1e-12 * count;
    const double above = at_kink ? nearest : std::floor(place);
    const double below = at_kink ? nearest - 1 : above;
    if (slopes_epsilon_ != epsilon_) sort_slopes();
    rise_[row] = above < 2 * count ? slopes_[row][static_cast<std::size_t>(above)] : kSlopeAtBound;
    fall_[row] = below >= 0 ? slopes_[row][static_cast<std::size_t>(below)] : -kSlopeAtBound;
    room_up_[row] = (above + 1 - place) * c_;
    room_down_[row] = (place - below) * c_;
  }

  void sort_slopes() {
    slopes_epsilon_ = epsilon_;
    slopes_.assign(targets_.size(), {});
    for (std::size_t row = 0; row < targets_.size(); ++row) {
      for (const double target : targets_[row])
        slopes_[row].insert(slopes_[row].end(), {-target - epsilon_, -target + epsilon_});
      std::ranges::sort(slopes_[row]);
    }
  }

  BEADWISE_VECTORIZED static double iterate(Solver& s) {
    constexpr double kTolerance = 1e-3;    // On the optimality conditions; LIBSVM's default.
    constexpr int kMostSteps = 2'000'000;  // A chosen bound on the time of a fit that does not converge.
    const std::size_t count = s.fitted_.size();
    double* fitted = s.fitted_.data();
    const double* rise = s.rise_.data();
    const double* fall = s.fall_.data();
    const double* raised = s.tables_.kernel.data();
    const double* lowered = raised;
    double step = 0;
    for (int steps = 0;; ++steps) {
      Lanes highest_fall = Lanes{} - kSlopeAtBound;
      const Maximum up = greatest(count, [&](std::size_t i, Lanes& score) {
        Lanes value, a, b;
        load(fitted + i, value), load(raised + i, a), load(lowered + i, b);
        value += step * (a - b);
        std::memcpy(fitted + i, &value, sizeof value);
        load(rise + i, a), load(fall + i, b);
        highest_fall = value + b > highest_fall ? value + b : highest_fall;
        score = -(value + a);
      });
      const double top =
          std::max(std::max(highest_fall[0], highest_fall[1]), std::max(highest_fall[2], highest_fall[3]));
      if (top + up.value < kTolerance || steps == kMostSteps) return (up.value - top) / 2;

      const double* inverse_curvature = s.tables_.inverse_curvature.row(up.index).data();
      const Eigen::Index down = greatest(count, [&](std::size_t i, Lanes& score) {
                                  Lanes gain, slope, inverse;
                                  load(fitted + i, gain), load(fall + i, slope),
                                      load(inverse_curvature + i, inverse);
                                  gain += slope + up.value;
                                  gain = gain > 0 ? gain : Lanes{};
                                  score = gain * gain * inverse;
                                }).index;
      step = std::min({(fitted[down] + fall[down] + up.value) * inverse_curvature[down], s.room_up_[up.index],
                       s.room_down_[down]});
      s.totals_[up.index] += step;
      s.totals_[down] -= step;
      s.update_slopes(up.index);
      s.update_slopes(down);
      raised = s.tables_.kernel.row(up.index).data();
      lowered = s.tables_.kernel.row(down).data();
    }
  }

  const PairTables& tables_;
  // Each vector has an entry for each distinct row.
  std::vector<std::vector<double>> targets_;  ///< The targets of the row's replicates.
  std::vector<std::vector<double>> slopes_;   ///< The slopes of the linear pieces of its cost, ascending.
  std::vector<double> totals_;                ///< The sum of its replicates' weights.
  std::vector<double> fitted_;                ///< K times the totals.
  std::vector<double> rise_, fall_;  ///< The slope of its piecewise linear cost above and below its total.
  std::vector<double> room_up_, room_down_;  ///< How far its total can move before that slope changes.
  double c_ = 0, epsilon_ = 0, slopes_epsilon_ = -1;
};

void fit_all(const RowMatrix& inputs, const Eigen::MatrixXd& targets, std::span<const Tuning> tunings,
             std::uint64_t /*seed*/, const RegressorKind::Receiver& receive) {
  const DistinctRows distinct(inputs);
  for (std::size_t first = 0, end = 0; first < tunings.size(); first = end) {
    const double gamma = tunings[first].at("gamma");
    while (end < tunings.size() && tunings[end].at("gamma") == gamma) ++end;
    const Kernel kernel{KernelShape::gaussian, std::vector<double>(inputs.cols(), gamma)};
    const PairTables tables(kernel.matrix(distinct.rows));
    for (Eigen::Index target = 0; target < targets.cols(); ++target) {
      Solver solver(distinct, tables, as_span(targets.col(target)));
      for (std::size_t index = first; index < end; ++index) {
        const double offset = solver.solve(tunings[index].at("c"), tunings[index].at("epsilon"));
        receive(index, target,
                std::make_unique<KernelExpansion>(kernel, distinct.rows, solver.weights(), offset));
      }
    }
  }
}

}  // namespace

RegressorKind svr_kind() {
  return {"svr",
          {{"gamma", {0.01, 0.1, 1, 10, 100}, {1e-6, 1e6}},
           {"epsilon", {0.1}, {0, 1e3}},
           {"c", {0.1, 1, 10, 100}, {1e-6, 1e5}}},
          true,
          2000,
          fit_all,
          KernelExpansion::load};
}

}  // namespace beadwise
