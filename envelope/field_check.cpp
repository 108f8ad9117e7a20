#include "envelope/field_check.hpp"

#include <algorithm>

#include "core/parallel.hpp"

namespace beadwise {
namespace {

constexpr std::size_t kBlock = 256;

BEADWISE_VECTORIZED void map_stresses(const Matrix6& map, std::span<const Stress> stresses,
                                      std::span<Stress> mapped) {
  // By columns, so that each stress is six scaled additions of whole vectors.
  std::array<std::array<double, 8>, 6> columns{};
  for (std::size_t i = 0; i < 36; ++i) columns[i % 6][i / 6] = map[i / 6][i % 6];
  for (std::size_t i = 0; i < stresses.size(); ++i) {
    std::array<double, 8> sum{};
#pragma GCC unroll 6
    for (std::size_t j = 0; j < 6; ++j) {
#pragma omp simd
      for (std::size_t k = 0; k < 8; ++k) sum[k] += columns[j][k] * stresses[i][j];
    }
    std::copy_n(sum.begin(), 6, mapped[i].begin());
  }
}

/// Calls `visit(i, index, stress in material axes)` for each stress and layer.
template <class Visit>
void for_each_index(const Criterion& criterion, std::span<const Matrix6> layers,
                    std::span<const Stress> stresses, const Visit& visit) {
  std::array<Stress, kBlock> mapped;
  std::array<double, kBlock> indices;
  for (std::size_t start = 0; start < stresses.size(); start += kBlock) {
    const auto block = stresses.subspan(start, std::min(kBlock, stresses.size() - start));
    for (std::size_t layer = 0; layer < std::max<std::size_t>(layers.size(), 1); ++layer) {
      if (!layers.empty()) map_stresses(layers[layer], block, mapped);
      const auto local = layers.empty() ? block : std::span<const Stress>(mapped).first(block.size());
      criterion.evaluate(local, indices);
      for (std::size_t i = 0; i < block.size(); ++i) visit(start + i, indices[i], local[i]);
    }
  }
}

}  // namespace

Verdict judge_layers(const Criterion& criterion, std::span<const Matrix6> layers, const Stress& stress) {
  return layers.empty() ? criterion.judge(stress) : worst_of(criterion, layers, {&stress, 1});
}

Verdict worst_of(const Criterion& criterion, std::span<const Matrix6> layers,
                 std::span<const Stress> stresses) {
  Verdict worst;
  for_each_index(criterion, layers, stresses, [&](std::size_t /*i*/, double index, const Stress& local) {
    if (index > worst.index) worst = criterion.judge(local, index);
  });
  return worst;
}

void FieldCheck::add(const LoadCase& load_case) {
  if (case_names_.empty()) {
    mesh_ = load_case.mesh;
    at_points_ = load_case.at_points;
    places_.resize(load_case.place_count());
  }
  const auto number = static_cast<std::uint32_t>(case_names_.size());
  case_names_.push_back(load_case.name);
  const auto record = [&](std::size_t stress, double index, const auto& verdict) {
    PlaceVerdict& place = places_[load_case.place_of(stress)];
    if (!(index <= place.verdict.index)) place = {verdict(), number, place.cases_covered};
    if (place.cases_covered == number) ++place.cases_covered;
  };
  const auto check = [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; judge_ && i < end; ++i) {
      const Verdict verdict = judge_(load_case.place_of(i), load_case.stresses[i]);
      record(i, verdict.index, [&] { return verdict; });
    }
    if (judge_) return;
    for_each_index(criterion_, layers_, std::span(load_case.stresses).subspan(begin, end - begin),
                   [&](std::size_t i, double index, const Stress& local) {
                     record(begin + i, index, [&] { return criterion_.judge(local, index); });
                   });
  };
  // Stresses that share a place would race for it.
  parallel_chunks(load_case.stresses.size(),
                  load_case.places.empty() ? 64 * kBlock : load_case.stresses.size() + 1, check);
}

std::string_view FieldCheck::place_noun() const {
  if (mesh_.has_labels()) return at_points_ ? "node" : "element";
  return at_points_ ? "point" : "cell";
}

}  // namespace beadwise
