#include <algorithm>
#include <cmath>
#include <cstring>

#include "core/parallel.hpp"
#include "learn/regressors/kernel_expansion.hpp"

// Epsilon-SVR minimises b'Kb/2 - y'b + epsilon |b|_1 with |b_i| <= C and sum b = 0, here by Fan, Chen and
// Lin's sequential minimal optimisation. Replicates share a row of K, so each step scans the distinct rows
// only, and each of those offers its best replicate.
namespace beadwise {
namespace {

constexpr std::size_t kLanes = 4;
using Lanes = double __attribute__((vector_size(kLanes * sizeof(double))));
constexpr double kBarred = 1e150;

struct Pick {
  double value;
  std::size_t index;
};

/// The greatest of `score(place, result)` over `count` places, a multiple of twice the lanes.
template <class Score>
Pick greatest(std::size_t count, const Score& score) {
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
  return {best[0][lane], static_cast<std::size_t>(where[0][lane])};
}

void load(const double* source, Lanes& lanes) { std::memcpy(&lanes, source, sizeof lanes); }

/// The kernel between distinct rows, and one over the curvature along each pair, with rows padded for the
/// lanes.
struct PairTables {
  Rows kernel, flatness;

  explicit PairTables(const Rows& matrix) {
    const std::size_t padded = (matrix.size() + 2 * kLanes - 1) / (2 * kLanes) * (2 * kLanes);
    kernel = flatness = Rows(padded, matrix.size());
    for (std::size_t i = 0; i < matrix.size(); ++i) {
      std::ranges::copy(matrix[i], kernel[i].begin());
      std::ranges::transform(matrix[i], flatness[i].begin(),
                             [](double value) { return 1 / std::max(2 - 2 * value, 1e-12); });
    }
  }
};

/// The weights of one target. They stay from one C to the next, as a warm start.
class Solver {
 public:
  Solver(const DistinctRows& distinct, const PairTables& tables, std::span<const double> target)
      : tables_(tables),
        targets_(distinct.counts.size()),
        totals_(targets_.size()),
        fitted_(tables.kernel.width()),
        rise_(fitted_.size(), kBarred),
        fall_(fitted_.size(), -kBarred),
        room_up_(targets_.size()),
        room_down_(targets_.size()) {
    for (std::size_t row = 0; row < target.size(); ++row)
      targets_[distinct.of_row[row]].push_back(target[row]);
  }

  /// Returns the offset.
  double solve(double c, double epsilon) {
    // Scaling the last solution keeps the weights that were at their bound there.
    const double scale = c_ > 0 && (c < c_ || mostly_at_bounds()) ? c / c_ : 1;
    for (double& total : totals_) total *= scale;
    for (double& value : fitted_) value *= scale;
    c_ = c;
    epsilon_ = epsilon;
    for (std::size_t row = 0; row < totals_.size(); ++row) update_offers(row);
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

  /// A row's total weight is best spread over its replicates by raising them in turn from -C through 0 to C,
  /// the highest target first. So its cost is piecewise linear, with a kink at each multiple of C.
  void update_offers(std::size_t row) {
    const std::vector<double>& replicates = targets_[row];
    const auto count = static_cast<double>(replicates.size());
    const double place = totals_[row] / c_ + count;
    const double nearest = std::round(place);
    const bool at_kink = std::abs(place - nearest) < 1e-12 * count;
    const double above = at_kink ? nearest : std::floor(place);
    const double below = at_kink ? nearest - 1 : above;
    if (slopes_epsilon_ != epsilon_) sort_slopes();
    rise_[row] = above < 2 * count ? slopes_[row][static_cast<std::size_t>(above)] : kBarred;
    fall_[row] = below >= 0 ? slopes_[row][static_cast<std::size_t>(below)] : -kBarred;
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
    constexpr double kTolerance = 1e-3;
    constexpr int kMostSteps = 2'000'000;
    const std::size_t count = s.fitted_.size();
    double* fitted = s.fitted_.data();
    const double* rise = s.rise_.data();
    const double* fall = s.fall_.data();
    const double* raised = s.tables_.kernel[0].data();
    const double* lowered = raised;
    double step = 0;
    for (int steps = 0;; ++steps) {
      Lanes highest_fall = Lanes{} - kBarred;
      const Pick up = greatest(count, [&](std::size_t i, Lanes& score) {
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

      const double* flatness = s.tables_.flatness[up.index].data();
      const std::size_t down = greatest(count, [&](std::size_t i, Lanes& score) {
                                 Lanes gain, offer, flat;
                                 load(fitted + i, gain), load(fall + i, offer), load(flatness + i, flat);
                                 gain += offer + up.value;
                                 gain = gain > 0 ? gain : Lanes{};
                                 score = gain * gain * flat;
                               }).index;
      step = std::min({(fitted[down] + fall[down] + up.value) * flatness[down], s.room_up_[up.index],
                       s.room_down_[down]});
      s.totals_[up.index] += step;
      s.totals_[down] -= step;
      s.update_offers(up.index);
      s.update_offers(down);
      raised = s.tables_.kernel[up.index].data();
      lowered = s.tables_.kernel[down].data();
    }
  }

  const PairTables& tables_;
  std::vector<std::vector<double>> targets_, slopes_;
  std::vector<double> totals_;
  std::vector<double> fitted_;       ///< K times the totals.
  std::vector<double> rise_, fall_;  ///< The slope of each row's own cost above and below its total.
  std::vector<double> room_up_, room_down_;
  double c_ = 0, epsilon_ = 0, slopes_epsilon_ = -1;
};

void fit_all(const Rows& inputs, const Rows& targets, std::span<const Tuning> tunings, std::uint64_t /*seed*/,
             const RegressorKind::Receiver& receive) {
  const DistinctRows distinct(inputs);
  for (std::size_t first = 0, end = 0; first < tunings.size(); first = end) {
    const double gamma = tunings[first].at("gamma");
    while (end < tunings.size() && tunings[end].at("gamma") == gamma) ++end;
    const Kernel kernel{KernelShape::gaussian, std::vector(inputs.width(), gamma)};
    const PairTables tables(kernel.matrix(distinct.rows));
    for (std::size_t target = 0; target < targets.size(); ++target) {
      Solver solver(distinct, tables, targets[target]);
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
