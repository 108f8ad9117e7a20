#include <benchmark/benchmark.h>

#include <cstdlib>
#include <random>

#include "core/parallel.hpp"
#include "learn/regressors/network.hpp"
#include "learn/regressors/pipeline.hpp"
#include "materials/tables/coupon_file.hpp"
#include "solver/process/process_model.hpp"

// The workloads of the published study, on the coupon table that BEADWISE_COUPONS names.
namespace beadwise {
namespace {

std::span<const double> column(const Eigen::MatrixXd& targets, std::size_t k) {
  return as_span(targets.col(static_cast<Eigen::Index>(k)));
}

/// The inputs are layer height, nozzle, speed, speed ratio and angle. The targets are force in grams, and
/// modulus and strength in MPa.
struct Workload {
  RowMatrix inputs, scaled;
  Eigen::MatrixXd targets, standard_targets;
  Indices folds;

  explicit Workload(const char* path) {
    constexpr double kGramForce = 0.00980665;
    const ProcessModel physics(*library_polymer("abs"), {});
    const std::vector<Coupon> coupons = read_coupons(path).coupons;
    inputs.resize(std::ssize(coupons), 5);
    targets.resize(std::ssize(coupons), 3);
    for (Eigen::Index i = 0; i < inputs.rows(); ++i) {
      const Coupon& coupon = coupons[i];
      const Setting& s = coupon.setting;
      inputs.row(i) << s.layer_height, s.nozzle, s.speed, std::fmax(physics.measured_ratio(s), 0), s.angle;
      targets.row(i) << coupon.force / kGramForce, coupon.modulus / kMegapascal,
          coupon.strength / kMegapascal;
    }
    scaled = Scaler(inputs, Scaling::standard)(inputs);
    standard_targets = Scaler(targets, Scaling::standard)(targets);
    folds = grouped_folds(even_sample(coupons.size(), coupons.size()), 5, 0);
  }

  /// Cross-validates the candidates, and refits the best.
  void search(const std::vector<Candidate>& candidates) const {
    Eigen::Index best_for_force = 0;
    cross_validate(candidates, inputs, targets, folds, 0).col(0).minCoeff(&best_for_force);
    const Candidate& best = candidates[best_for_force];
    parallel_for(targets.cols(), [&](std::size_t k) {
      benchmark::DoNotOptimize(
          best.kind->fit(Scaler(inputs, best.scaling)(inputs), column(targets, k), best.tuning));
    });
  }
};

const RegressorKind& kind(std::string_view name) { return choose(regressor_kinds(), name, "regressor", {}); }

void svr_grid(benchmark::State& state, const Workload& w) {
  std::vector<TuningAxis> axes = kind("svr").axes;
  axes.back().values = {0.1, 1, 100, 1000};
  std::vector<Candidate> candidates;
  for (const Tuning& tuning : grid_of(axes)) candidates.push_back({&kind("svr"), Scaling::standard, tuning});
  while (state.KeepRunning()) w.search(candidates);
}

void pipeline_grid(benchmark::State& state, const Workload& w) {
  std::vector<Candidate> candidates;
  for (const char* name : {"kernel-ridge", "neighbours", "tree"}) {
    for (const auto& scaling : kScalings) {
      for (const Tuning& tuning : grid_of(kind(name).axes))
        candidates.push_back({&kind(name), scaling.value, tuning});
    }
  }
  while (state.KeepRunning()) w.search(candidates);
}

void gp_fit(benchmark::State& state, const Workload& w) {
  while (state.KeepRunning()) {
    parallel_for(3, [&](std::size_t k) {
      benchmark::DoNotOptimize(kind("gaussian-process").fit(w.scaled, column(w.standard_targets, k), {}));
    });
  }
}

void network_fit(benchmark::State& state, const Workload& w) {
  const Tuning tuning{{"units", 64}, {"rate", 1e-3}, {"dropout", 0}, {"epochs", 30}, {"patience", 0}};
  while (state.KeepRunning()) {
    parallel_for(3, [&](std::size_t k) {
      benchmark::DoNotOptimize(train_network(w.scaled, column(w.standard_targets, k), tuning, 0));
    });
  }
}

void svr_predict(benchmark::State& state, const Workload& w) {
  const auto svr =
      kind("svr").fit(w.scaled, column(w.targets, 0), {{"c", 1000}, {"gamma", 0.1}, {"epsilon", 0.1}});
  std::mt19937 random(0);
  const RowMatrix settings =
      RowMatrix::NullaryExpr(200'000, 5, [&] { return std::normal_distribution()(random); });
  while (state.KeepRunning()) benchmark::DoNotOptimize(svr->predict(settings));
}

template <auto Run>
void on_coupons(benchmark::State& state) {
  const char* path = std::getenv("BEADWISE_COUPONS");
  if (path == nullptr) return state.SkipWithError("set BEADWISE_COUPONS to a coupon table");
  Run(state, Workload(path));
}

#define BEADWISE_WORKLOAD(name) \
  BENCHMARK(on_coupons<name>)->Name(#name)->Unit(benchmark::kMillisecond)->UseRealTime()
BEADWISE_WORKLOAD(svr_grid);
BEADWISE_WORKLOAD(pipeline_grid);
BEADWISE_WORKLOAD(gp_fit);
BEADWISE_WORKLOAD(network_fit);
BEADWISE_WORKLOAD(svr_predict);

}  // namespace
}  // namespace beadwise
