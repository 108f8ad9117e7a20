#include <benchmark/benchmark.h>

#include <random>

#include "core/parallel.hpp"
#include "envelope/criteria.hpp"
#include "materials/assumptions.hpp"

namespace beadwise {
namespace {

constexpr std::size_t kChunk = 10'000;

const std::vector<Stress>& ten_million_stresses() {
  static const std::vector<Stress> stresses = [] {
    std::mt19937 random(1);
    std::uniform_real_distribution<double> component(-2e7, 2e7);
    std::vector<Stress> result(10'000'000);
    for (Stress& stress : result) {
      for (double& value : stress) value = component(random);
    }
    return result;
  }();
  return stresses;
}

void failure_index(benchmark::State& state) {
  Card card;
  card.set(Property::Xt, 40e6, Provenance::measured);
  card.set(Property::Yt, 30e6, Provenance::measured);
  const CriterionKind& kind = criterion_kinds()[static_cast<std::size_t>(state.range(0))];
  const auto criterion = kind.make(with_assumptions(card));
  const std::span stresses(ten_million_stresses());
  std::vector<double> indices(stresses.size());
  state.SetLabel(std::string(kind.name));
  while (state.KeepRunning()) {
    parallel_chunks(stresses.size(), kChunk, [&](std::size_t begin, std::size_t end) {
      criterion->evaluate(stresses.subspan(begin, end - begin), std::span(indices).subspan(begin));
    });
  }
}
BENCHMARK(failure_index)->Arg(0)->Arg(3)->Arg(5)->Arg(6)->Unit(benchmark::kMillisecond)->UseRealTime();

BEADWISE_VECTORIZED double sum_of(const double* values, std::size_t count) {
  double sum = 0;
#pragma omp simd reduction(+ : sum) simdlen(16)
  for (std::size_t i = 0; i < count; ++i) sum += values[i];
  return sum;
}

/// The time just to read the stresses from memory, which is a lower bound for `failure_index`.
void read_memory(benchmark::State& state) {
  const std::vector<Stress>& stresses = ten_million_stresses();
  while (state.KeepRunning()) {
    parallel_chunks(stresses.size(), kChunk, [&](std::size_t begin, std::size_t end) {
      benchmark::DoNotOptimize(sum_of(stresses[begin].data(), 6 * (end - begin)));
    });
  }
}
BENCHMARK(read_memory)->Unit(benchmark::kMillisecond)->UseRealTime();

}  // namespace
}  // namespace beadwise
