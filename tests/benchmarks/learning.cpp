#include <benchmark/benchmark.h>

#include <algorithm>
#include <cstdlib>
#include <random>

#include "core/parallel.hpp"
#include "learn/explain/shapley.hpp"
#include "learn/regressors/network.hpp"
#include "learn/regressors/pipeline.hpp"
#include "materials/tables/coupon_file.hpp"
#include "solver/process/process_model.hpp"

// The workloads of the published study, on the coupon table that BEADWISE_COUPONS names.
namespace beadwise {
namespace {

/// Inputs h, D, U, speed ratio and angle; targets force in grams, modulus and strength in MPa.
struct Workload {
  Rows inputs{5}, scaled, targets, standard_targets;
  Indices folds;

  explicit Workload(const char* path) {
    const ProcessModel physics(*library_polymer("abs"), {});
    Rows by_coupon(3);
    for (const Coupon& coupon : read_coupons(path).coupons) {
      const Setting& s = coupon.setting;
      inputs.push(
          std::array{s.layer_height, s.nozzle, s.speed, std::fmax(physics.measured_ratio(s), 0), s.angle});
      by_coupon.push(
          std::array{coupon.force / 0.00980665, coupon.modulus / kMegapascal, coupon.strength / kMegapascal});
    }
    scaled = Scaler(inputs, Scaling::standard)(inputs);
    targets = by_coupon.transposed();
    standard_targets = Scaler(by_coupon, Scaling::standard)(by_coupon).transposed();
    folds = grouped_folds(even_sample(inputs.size(), inputs.size()), 5, 0);
  }

  /// Cross-validates the candidates, and refits the best.
  void search(const std::vector<Candidate>& candidates) const {
    const Rows errors = cross_validate(candidates, inputs, targets, folds, 0);
    const std::vector<double> force_errors = errors.column(0);
    const Candidate& best =
        candidates[static_cast<std::size_t>(std::ranges::min_element(force_errors) - force_errors.begin())];
    parallel_for(targets.size(), [&](std::size_t k) {
      benchmark::DoNotOptimize(best.kind->fit(Scaler(inputs, best.scaling)(inputs), targets[k], best.tuning));
    });
  }
};

const RegressorKind& kind(std::string_view name) { return choose(regressor_kinds(), name, "regressor", {}); }

std::unique_ptr<Regressor> force_svr(const Workload& w) {
  return kind("svr").fit(w.scaled, w.targets[0], {{"c", 1000}, {"gamma", 0.1}, {"epsilon", 0.1}});
}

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
      benchmark::DoNotOptimize(kind("gaussian-process").fit(w.scaled, w.standard_targets[k], {}));
    });
  }
}

void network_fit(benchmark::State& state, const Workload& w) {
  const Tuning tuning{{"units", 64}, {"rate", 1e-3}, {"dropout", 0}, {"epochs", 30}, {"patience", 0}};
  while (state.KeepRunning()) {
    parallel_for(3, [&](std::size_t k) {
      benchmark::DoNotOptimize(train_network(w.scaled, w.standard_targets[k], tuning, 0));
    });
  }
}

void shapley(benchmark::State& state, const Workload& w) {
  const auto svr = force_svr(w);
  const Rows explained = select(w.scaled, even_sample(w.scaled.size(), 96));
  const Rows background = select(w.scaled, even_sample(w.scaled.size(), 100));
  while (state.KeepRunning()) benchmark::DoNotOptimize(shapley_values(*svr, explained, background));
}

void svr_predict(benchmark::State& state, const Workload& w) {
  const auto svr = force_svr(w);
  std::mt19937 random(0);
  Rows settings(5, 200'000);
  for (std::size_t row = 0; row < settings.size(); ++row)
    std::ranges::generate(settings[row], [&] { return std::normal_distribution()(random); });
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
BEADWISE_WORKLOAD(shapley);
BEADWISE_WORKLOAD(svr_predict);

}  // namespace
}  // namespace beadwise
