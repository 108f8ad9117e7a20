#include "envelope/check/field_check.hpp"

#include <algorithm>

#include "core/parallel.hpp"

namespace beadwise {
namespace {

/// How many stresses are mapped and evaluated at a time, in buffers on the stack.
constexpr std::size_t kBlock = 256;
/// The share of a parallel loop that one task takes, chosen to be enough work to be worth a thread.
constexpr std::size_t kItemsPerTask = 16 * kBlock;

BEADWISE_VECTORIZED void map_stresses(const Matrix6d& map, std::span<const Stress> stresses,
                                      std::span<Stress> mapped) {
  // The map is stored by columns, padded to eight, so that each product is six scaled additions of whole
  // vectors.
  std::array<std::array<double, 8>, 6> columns{};
  for (int j = 0; j < 6; ++j) std::ranges::copy(map.col(j), columns[j].begin());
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

/// Calls `visit(position in stresses, failure index, stress in material axes)` for each stress in each layer.
template <class Visit>
void for_each_index(const Criterion& criterion, std::span<const Matrix6d> layers,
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

void require_places(const LoadCase& load_case, std::size_t count) {
  const auto fits = [&](const StressSamples& samples) {
    if (samples.places.empty()) return samples.stresses.size() <= count;
    return samples.places.size() == samples.stresses.size() && std::ranges::max(samples.places) < count;
  };
  if (load_case.place_count() != count || !fits(load_case.samples) || !fits(load_case.error_bounds))
    throw InputError({}, "the stresses of load case " + quote(load_case.name) + " do not fit the mesh",
                     "Give all load cases the same mesh, and each stress a place on it");
}

/// Whether each place touches a support; empty if the supports are not known. A point counts only if all the
/// cells around it do.
std::vector<bool> places_near_support(const LoadCase& load_case) {
  if (!load_case.at_points || load_case.near_support.empty()) return load_case.near_support;
  std::vector<bool> marks =
      load_case.mesh.points_in_cells([&](std::size_t cell) { return !load_case.near_support[cell]; });
  marks.flip();
  return marks;
}

}  // namespace

Verdict judge_layers(const Criterion& criterion, std::span<const Matrix6d> layers, const Stress& stress) {
  return layers.empty() ? criterion.judge(stress) : worst_verdict(criterion, layers, {&stress, 1});
}

Verdict worst_verdict(const Criterion& criterion, std::span<const Matrix6d> layers,
                      std::span<const Stress> stresses) {
  double highest = 0;
  Stress worst{};
  for_each_index(criterion, layers, stresses, [&](std::size_t /*i*/, double index, const Stress& local) {
    if (index > highest) std::tie(highest, worst) = std::pair(index, local);
  });
  return highest > 0 ? criterion.judge(worst, highest) : Verdict();
}

std::vector<double> FieldCheck::indices_of(const StressSamples& samples) const {
  std::vector<double> indices(samples.stresses.size());
  parallel_chunks(indices.size(), kItemsPerTask, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; judge_ && i < end; ++i)
      indices[i] = judge_(samples.place_of(i), samples.stresses[i]).index;
    if (judge_) return;
    for_each_index(*criterion_, layers_, std::span(samples.stresses).subspan(begin, end - begin),
                   [&](std::size_t i, double index, const Stress& /*local*/) {
                     indices[begin + i] = std::max(indices[begin + i], index);
                   });
  });
  return indices;
}

Verdict FieldCheck::verdict_of(const StressSamples& samples, std::size_t sample, double index) const {
  const Stress& stress = samples.stresses[sample];
  if (judge_) return judge_(samples.place_of(sample), stress);
  return layers_.empty() ? criterion_->judge(stress, index) : judge_layers(*criterion_, layers_, stress);
}

void FieldCheck::add(const LoadCase& load_case) {
  if (criterion_ == nullptr) throw std::logic_error("a load case was added to a check that is closed");
  constexpr std::uint32_t kNone = UINT32_MAX;
  if (case_names_.empty()) {
    mesh_ = load_case.mesh;
    at_points_ = load_case.at_points;
    places_.resize(load_case.place_count());
    stresses_.assign(places_.size(), {NAN, NAN, NAN, NAN, NAN, NAN});
  }
  require_places(load_case, places_.size());
  const auto case_index = static_cast<std::uint32_t>(case_names_.size());
  case_names_.push_back(load_case.name);
  const StressSamples& samples = load_case.samples;
  const std::vector<double> indices = indices_of(samples);
  const std::vector<bool> near_support = places_near_support(load_case);
  std::vector<std::uint32_t> worst_sample(places_.size(), kNone);
  CaseSummary& summary = cases_.emplace_back();
  // The sample away from the supports that is worse than any of the earlier load cases, if there is one.
  std::optional<std::size_t> elsewhere;
  for (std::size_t i = 0; i < indices.size(); ++i) {
    const std::size_t place = samples.place_of(i);
    if (worst_sample[place] == kNone || indices[i] > indices[worst_sample[place]])
      worst_sample[place] = static_cast<std::uint32_t>(i);
    summary.failure_index = std::max(summary.failure_index, indices[i]);
    if (!near_support.empty() && near_support[place]) {
      worst_near_support_ = std::max(worst_near_support_, indices[i]);
    } else if (indices[i] > (elsewhere ? indices[*elsewhere] : worst_elsewhere_.result.verdict.index)) {
      elsewhere = i;
    }
  }
  if (elsewhere)
    worst_elsewhere_ = {{verdict_of(samples, *elsewhere, indices[*elsewhere]), case_index},
                        samples.place_of(*elsewhere)};
  parallel_chunks(places_.size(), kItemsPerTask, [&](std::size_t begin, std::size_t end) {
    for (std::size_t place = begin; place < end; ++place) {
      const std::uint32_t i = worst_sample[place];
      if (i == kNone) continue;
      PlaceVerdict& result = places_[place];
      if (result.cases_covered == case_index) ++result.cases_covered;
      if (indices[i] <= result.verdict.index) continue;
      result = {verdict_of(samples, i, indices[i]), case_index, result.cases_covered};
      std::ranges::transform(samples.stresses[i], stresses_[place].begin(),
                             [](double value) { return static_cast<float>(value); });
    }
  });
  has_error_estimate_ = has_error_estimate_ && load_case.has_error_estimate;
  const std::vector<double> bounds = indices_of(load_case.error_bounds);
  for (std::size_t i = 0; i < bounds.size(); ++i) {
    const bool is_near = !near_support.empty() && near_support[load_case.error_bounds.place_of(i)];
    double& worst = is_near ? bound_near_support_ : bound_elsewhere_;
    worst = std::max(worst, bounds[i]);
  }
  add_displacements(load_case);
}

void FieldCheck::add_displacements(const LoadCase& load_case) {
  if (load_case.displacements.empty()) return;
  CaseSummary& summary = cases_.back();
  const std::vector<bool> is_in_cell = load_case.mesh.points_in_cells();
  for (std::size_t point = 0; point < is_in_cell.size(); ++point) {
    if (is_in_cell[point])
      summary.largest_displacement =
          std::fmax(summary.largest_displacement, load_case.displacements[point].norm());
  }
  const auto has_displacements = [](const CaseSummary& other) { return !other.displacements.empty(); };
  if (static_cast<std::size_t>(std::ranges::count_if(cases_, has_displacements)) < kMostDisplacementFields)
    summary.displacements = load_case.displacements;
}

double FieldCheck::mesh_error() const {
  const double elsewhere = worst_elsewhere_.result.verdict.index;
  const double error = std::fmax(bound_near_support_ / std::max(worst_near_support_, elsewhere),
                                 bound_elsewhere_ / elsewhere) -
                       1;
  return error > 0 ? error : has_error_estimate_ ? 0 : kMissing;
}

std::string_view FieldCheck::place_noun() const {
  if (mesh_.has_labels()) return at_points_ ? "node" : "element";
  return at_points_ ? "point" : "cell";
}

}  // namespace beadwise
