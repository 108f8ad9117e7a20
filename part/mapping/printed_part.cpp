#include "part/mapping/printed_part.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "core/parallel.hpp"
#include "part/mapping/fill_average.hpp"

namespace beadwise {
namespace {

// The thresholds in this file are chosen values, for which no source or measurement is on record.

/// An element with a lower fill counts as empty.
constexpr double kLeastFill = 0.02;
/// The share of the solid's strength that an empty element keeps, so that the stiffness matrix stays regular.
constexpr float kEmptyStrength = 1e-4F;
/// The least factor across beads or between layers, which is above zero for the same reason.
constexpr double kLeastWeldFactor = 0.01;

/// Fills are rounded to twentieths, and below `kSparseFill` down to hundredths. Coarser steps give the solver
/// fewer materials, and finer ones a smoother strength. Within 2.5% of solid is thus solid, as coupons are.
constexpr double kSparseFill = 0.3;
constexpr double kFillSteps = 20;
constexpr double kSparseFillSteps = 100;

/// Below this share of the solid's strength, stiffness falls faster than strength, by a further factor that
/// ends at `kLeastSoftening`. Without that, nearly void elements would attract load and govern the part.
constexpr double kSofteningOnset = 0.25;
constexpr double kLeastSoftening = 0.01;

/// Beads within this many direction steps count as parallel: 9°, or about 10° before rounding.
constexpr int kParallelSteps = 3;
/// Infill is parallel lines if more than this share of an element's beads is parallel. The lower the share,
/// the more elements with a few crossing beads lose their strength across.
constexpr double kParallelShare = 0.85;
/// The fill at which round beads side by side just touch: a circle's share of its square.
constexpr double kTouchingFill = std::numbers::pi / 4;

/// The share of the part's plastic that a mesh must hold. It allows for beads that bulge out of the mesh, and
/// a lower one would accept the mesh of a similar part.
constexpr double kLeastOverlay = 0.9;
/// With a stated offset the mesh may be a piece of the print, and must only hold some plastic.
constexpr double kLeastOverlayOfPiece = 1e-9;

/// Healing is computed once for each bead class and half second of layer time, which is rounded up. A layer
/// that takes longer than `kColdLayerTime` seconds is taken to cool no further.
constexpr int kLayerTimeStepsPerSecond = 2;
constexpr float kColdLayerTime = 120;

/// Moduli count as alike within this difference of their logarithms. A larger one averages stresses across
/// real jumps in stiffness, and a smaller one leaves too few neighbours to average.
constexpr double kAlikeModuli = 0.15;

double rounded_fill(double fill) {
  return fill < kSparseFill ? std::floor(fill * kSparseFillSteps) / kSparseFillSteps
                            : std::round(fill * kFillSteps) / kFillSteps;
}

/// The factor on a stiffness that goes with a factor on a strength. What is nearly void is softer than it is
/// weak, so that it fails only where it must carry the load.
double stiffness_share(double strength_share) {
  return strength_share * std::clamp(strength_share / kSofteningOnset, kLeastSoftening, 1.0);
}

/// The share of the plastic that is parallel to the first, and largest, share of beads.
double share_along_first(const std::vector<BeadShare>& shares) {
  double along = 0;
  double total = 0;
  for (const BeadShare& share : shares) {
    const int steps = std::abs(share.direction - shares[0].direction);
    along += std::min(steps, PathIndex::kDirections - steps) <= kParallelSteps ? share.weight : 0;
    total += share.weight;
  }
  return along / total;
}

/// Whether most of the element's plastic is infill, and nearly all of it runs one way.
bool is_parallel_infill(const ElementContent& content) {
  return 2 * content.infill > content.filled && share_along_first(content.shares) > kParallelShare;
}

/// Leaves the layup and the healing for the caller to set.
PrintedPart::Element element_of(const ElementContent& content, const ElementFill& fill) {
  const double mean_fill = rounded_fill(fill.mean);
  const double contact =
      is_parallel_infill(content)
          ? std::clamp((mean_fill - kTouchingFill) / (1 - kTouchingFill), kLeastWeldFactor, 1.0)
          : 1;
  const double bond =
      mean_fill < kLeastFill
          ? 1
          : std::clamp(std::pow(rounded_fill(fill.emptiest_layer) / mean_fill, 2), kLeastWeldFactor, 1.0);
  return {0,
          static_cast<float>(fill.mean),
          mean_fill < kLeastFill ? kEmptyStrength : static_cast<float>(mean_fill * mean_fill),
          static_cast<float>(contact),
          static_cast<float>(bond),
          1,
          static_cast<float>(content.layer_time)};
}

}  // namespace

PrintedPart::PrintedPart(const Toolpath& path, std::vector<BeadMaterial> materials, const Mesh& mesh,
                         const PlacementHint& hint, const LayerBond& bond, const Position& where,
                         const Progress& progress)
    : materials_(std::move(materials)), main_class_(path.main_class()), mesh_(mesh) {
  std::vector<bool> usable;
  usable.reserve(materials_.size());
  for (const BeadMaterial& bead_material : materials_) usable.push_back(bead_material.allowable != nullptr);
  const PathIndex index(path, usable, usual_cell_size(mesh));
  placement_ = find_placement(index, mesh, hint, where);
  std::vector<ElementContent> contents(mesh.cell_count());
  constexpr std::size_t kCellsPerStep = 1024;
  StepCounter steps(progress, "Mapping the toolpath", (contents.size() + kCellsPerStep - 1) / kCellsPerStep);
  parallel_chunks(contents.size(), kCellsPerStep, [&](std::size_t begin, std::size_t end) {
    for (std::size_t cell = begin; cell < end; ++cell)
      contents[cell] = content_of(index, mesh, placement_, cell);
    steps.advance();
  });
  for (const ElementContent& content : contents) overlay_ += content.filled / index.volume();
  if (overlay_ < (hint.offset ? kLeastOverlayOfPiece : kLeastOverlay)) {
    throw InputError(
        where,
        fmt::format("the mesh does not overlay the toolpath: with {} it holds {:.0f}% of the beads",
                    describe(placement_), 100 * overlay_),
        "Give the mesh of this part, or place it with " + parameter("build_direction") + ", " +
            parameter("rotation") + " and " + parameter("offset"));
  }

  const std::vector<ElementFill> fills = averaged_fill(contents, path.classes[main_class_].setting.width());

  // An element without beads, as between lines of infill, gets equal plies at 0°, 45°, 90° and 135°.
  std::vector<BeadShare> quasi_isotropic;
  for (std::uint8_t direction = 0; direction < PathIndex::kDirections;
       direction += PathIndex::kDirections / 4)
    quasi_isotropic.push_back(
        {static_cast<std::uint32_t>(main_class_), direction, BeadShare::kWholeWeight / 4});
  std::map<std::vector<BeadShare>, std::uint32_t> layup_indices;
  std::map<std::pair<std::uint32_t, long>, double> healing_by_class_and_time;
  for (std::size_t cell = 0; cell < contents.size(); ++cell) {
    Element& added = elements_.emplace_back(element_of(contents[cell], fills[cell]));
    const std::vector<BeadShare>& shares =
        contents[cell].shares.empty() ? quasi_isotropic : contents[cell].shares;
    added.layup = layup_indices.try_emplace(shares, layups_.size()).first->second;
    if (added.layup == layups_.size()) layups_.push_back({shares});
    const long time_steps =
        std::lround(std::ceil(kLayerTimeStepsPerSecond * std::min(added.layer_time, kColdLayerTime)));
    const auto [healing, is_new] = healing_by_class_and_time.try_emplace({shares[0].bead_class, time_steps});
    if (is_new)
      healing->second = bond.share(path.classes[shares[0].bead_class].setting,
                                   static_cast<double>(time_steps) / kLayerTimeStepsPerSecond);
    added.healing = static_cast<float>(healing->second);
  }
  parallel_chunks(layups_.size(), 256, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) complete(layups_[i]);
  });
}

void PrintedPart::complete(Layup& layup) const {
  double total = 0;
  for (const BeadShare& share : layup.shares) total += share.weight;
  std::vector<Ply> plies;
  plies.reserve(layup.shares.size());
  for (const BeadShare& share : layup.shares)
    plies.push_back({materials_[share.bead_class].elasticity,
                     (share.direction - layup.shares[0].direction) * PathIndex::kDirectionStep,
                     share.weight / total});
  Laminate laminate = laminate_of(plies);
  layup.to_ply = std::move(laminate.layer_stress);
  layup.elasticity = engineering_constants(laminate.compliance);
  layup.axes = turned(placement_.bed, 2, layup.shares[0].direction * PathIndex::kDirectionStep);
}

double PrintedPart::main_direction_share(std::size_t cell) const {
  return share_along_first(layup(cell).shares);
}

bool PrintedPart::is_extrapolated(std::size_t cell) const {
  return std::ranges::any_of(
      layup(cell).shares, [&](const BeadShare& share) { return materials_[share.bead_class].extrapolated; });
}

Elasticity PrintedPart::elasticity(std::size_t cell) const {
  const Element& factors = elements_[cell];
  Elasticity result = layup(cell).elasticity;
  for (double* modulus : {&result.e1, &result.e2, &result.e3, &result.g12, &result.g13, &result.g23})
    *modulus *= stiffness_share(factors.strength_factor);
  for (double* across : {&result.e2, &result.g12, &result.nu23}) *across *= stiffness_share(factors.contact);
  for (double* between : {&result.e3, &result.g13, &result.g23}) *between *= stiffness_share(factors.bond);
  return result;
}

double PrintedPart::density(std::size_t cell) const {
  return material(cell).allowable->card()[Property::density] * std::sqrt(elements_[cell].strength_factor);
}

std::vector<std::uint32_t> PrintedPart::regions() const {
  std::map<std::tuple<float, float, float, long, int>, std::uint32_t> numbers;
  std::vector<std::uint32_t> regions(elements_.size());
  for (std::size_t cell = 0; cell < regions.size(); ++cell) {
    const Elasticity e = elasticity(cell);
    const bool is_isotropic_in_layer = std::abs(std::log(e.e1 / e.e2)) < kAlikeModuli &&
                                       std::abs(std::log(2 * (1 + e.nu12) * e.g12 / e.e1)) < kAlikeModuli;
    const std::tuple key(
        elements_[cell].strength_factor, elements_[cell].contact, elements_[cell].bond,
        std::lround(std::log(layup(cell).elasticity.e1 / main_material().elasticity.e1) / kAlikeModuli),
        is_isotropic_in_layer ? -1 : layup(cell).shares[0].direction);
    regions[cell] = numbers.try_emplace(key, numbers.size()).first->second;
  }
  return regions;
}

double PrintedPart::strength(std::size_t cell, Property property) const {
  const Element& factors = elements_[cell];
  double lowest = HUGE_VAL;
  for (const BeadShare& share : layup(cell).shares)
    lowest = std::min(lowest, materials_[share.bead_class].allowable->card()[property]);
  return lowest * factors.strength_factor *
         (property == Property::Yt   ? factors.contact
          : property == Property::Zt ? factors.bond * factors.healing
                                     : 1);
}

Verdict PrintedPart::judge(std::size_t cell, const Stress& stress,
                           std::unique_ptr<Criterion> BeadMaterial::*criterion) const {
  const Element& factors = elements_[cell];
  const Layup& plies = layup(cell);
  Stress solid = to_material(stress, plies.axes);
  for (double& component : solid) component /= factors.strength_factor;
  const double bond = factors.bond * factors.healing;
  Verdict worst;
  for (std::size_t i = 0; i < plies.shares.size(); ++i) {
    const Criterion& ply = *(materials_[plies.shares[i].bead_class].*criterion);
    // A weaker weld is modelled by raising the stresses on it. The unraised stress is tried too, because with
    // interaction terms a larger component can lower the failure index.
    const Stress s = plies.to_ply[i] * solid;
    const std::array<Stress, 2> tried{s,
                                      {s[0], s[1] / factors.contact, s[2] > 0 ? s[2] / bond : s[2],
                                       s[3] / factors.contact, s[4] / bond, s[5] / bond}};
    std::array<double, 2> indices{};
    ply.evaluate(tried, indices);
    const std::size_t k = indices[1] > indices[0] ? 1 : 0;
    if (indices.at(k) > worst.index) worst = ply.judge(tried.at(k), indices.at(k));
  }
  if (factors.strength_factor * factors.contact * factors.bond < 1) worst.provenance = Provenance::assumed;
  return worst;
}

}  // namespace beadwise
