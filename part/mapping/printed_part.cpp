#include "part/mapping/printed_part.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "core/parallel.hpp"
#include "part/mapping/fill_average.hpp"

namespace beadwise {
namespace {

/// An element with less is empty, and keeps only a trace of stiffness and strength.
constexpr double kLeastFill = 0.02;
constexpr float kEmptyStrength = 1e-4F;

constexpr double kLeastHold = 0.01;

/// Steps keep the solver's materials few. Within 2.5% of solid is solid, as coupons are.
double stepped(double fill) { return fill < 0.3 ? std::floor(fill * 100) / 100 : std::round(fill * 20) / 20; }

/// What is nearly void is softer than it is weak, so that it fails only where it must carry the load.
double stiffness_share(double strength_share) {
  return strength_share * std::clamp(strength_share / 0.25, 0.01, 1.0);
}

/// Within 10°.
double share_along_first(const std::vector<BeadShare>& shares) {
  double along = 0;
  double total = 0;
  for (const BeadShare& share : shares) {
    const int steps = std::abs(share.direction - shares[0].direction);
    along += std::min(steps, PathIndex::kDirections - steps) <= 3 ? share.weight : 0;
    total += share.weight;
  }
  return along / total;
}

bool is_parallel_infill(const ElementContent& content) {
  return 2 * content.infill > content.filled && share_along_first(content.shares) > 0.85;
}

PrintedPart::Element element_of(const ElementContent& content, const ElementFill& fill) {
  constexpr double kTouching = std::numbers::pi / 4;
  const double level = stepped(fill.mean);
  const double contact =
      is_parallel_infill(content) ? std::clamp((level - kTouching) / (1 - kTouching), kLeastHold, 1.0) : 1;
  const double bond =
      level < kLeastFill ? 1 : std::clamp(std::pow(stepped(fill.emptiest_layer) / level, 2), kLeastHold, 1.0);
  return {0,
          static_cast<float>(fill.mean),
          level < kLeastFill ? kEmptyStrength : static_cast<float>(level * level),
          static_cast<float>(contact),
          static_cast<float>(bond),
          1,
          static_cast<float>(content.layer_time)};
}

}  // namespace

PrintedPart::PrintedPart(const Toolpath& path, const Model& model, std::vector<BeadMaterial> materials,
                         const Mesh& mesh, const PlacementHint& hint, double coupon_layer_time,
                         const Position& where, const Progress& progress)
    : materials_(std::move(materials)), main_(path.main_class()), mesh_(mesh) {
  std::vector<bool> usable;
  usable.reserve(materials_.size());
  for (const BeadMaterial& own : materials_) usable.push_back(own.allowable != nullptr);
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
  if (overlay_ < (hint.offset ? 1e-9 : 0.9)) {
    throw InputError(where,
                     fmt::format("the mesh does not overlay the path: with {} it holds {:.0f}% of the beads",
                                 describe(placement_), 100 * overlay_),
                     "Give the mesh of this part; " + parameter("build_direction") + ", " +
                         parameter("rotation") + " and " + parameter("offset") + " place it");
  }

  const std::vector<ElementFill> fills = averaged_fill(contents, path.classes[main_].setting.width());

  // An element between the lines of infill stands for them in any direction.
  std::vector<BeadShare> any_direction;
  for (std::uint8_t direction = 0; direction < PathIndex::kDirections;
       direction += PathIndex::kDirections / 4)
    any_direction.push_back({static_cast<std::uint32_t>(main_), direction, 4});
  std::map<std::vector<BeadShare>, std::uint32_t> known;
  std::map<std::pair<std::uint32_t, long>, double> bonds;
  for (std::size_t cell = 0; cell < contents.size(); ++cell) {
    Element& own = elements_.emplace_back(element_of(contents[cell], fills[cell]));
    const std::vector<BeadShare>& shares =
        contents[cell].shares.empty() ? any_direction : contents[cell].shares;
    own.layup = known.try_emplace(shares, layups_.size()).first->second;
    if (own.layup == layups_.size()) layups_.push_back({shares});
    const auto [bond, is_new] = bonds.try_emplace(
        {shares[0].bead_class, std::lround(std::ceil(2 * std::min(own.layer_time, 120.0F)))});
    if (is_new)
      bond->second = layer_bond(model, path.classes[shares[0].bead_class].setting,
                                static_cast<double>(bond->first.second) / 2, coupon_layer_time);
    own.healing = static_cast<float>(bond->second);
  }
  parallel_chunks(layups_.size(), 256, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) build(layups_[i]);
  });
}

void PrintedPart::build(Layup& layup) const {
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
  const Element& own = elements_[cell];
  Elasticity result = layup(cell).elasticity;
  for (double* modulus : {&result.e1, &result.e2, &result.e3, &result.g12, &result.g13, &result.g23})
    *modulus *= stiffness_share(own.solid_share);
  for (double* across : {&result.e2, &result.g12, &result.nu23}) *across *= stiffness_share(own.contact);
  for (double* between : {&result.e3, &result.g13, &result.g23}) *between *= stiffness_share(own.bond);
  return result;
}

double PrintedPart::density(std::size_t cell) const {
  return material(cell).mean->card()[Property::density] * std::sqrt(elements_[cell].solid_share);
}

std::vector<std::uint32_t> PrintedPart::regions() const {
  constexpr double kAlike = 0.15;
  std::map<std::tuple<float, float, float, long, int>, std::uint32_t> numbers;
  std::vector<std::uint32_t> regions(elements_.size());
  for (std::size_t cell = 0; cell < regions.size(); ++cell) {
    const Elasticity e = elasticity(cell);
    const bool is_isotropic_in_layer = std::abs(std::log(e.e1 / e.e2)) < kAlike &&
                                       std::abs(std::log(2 * (1 + e.nu12) * e.g12 / e.e1)) < kAlike;
    const std::tuple key(
        elements_[cell].solid_share, elements_[cell].contact, elements_[cell].bond,
        std::lround(std::log(layup(cell).elasticity.e1 / main_material().elasticity.e1) / kAlike),
        is_isotropic_in_layer ? -1 : layup(cell).shares[0].direction);
    regions[cell] = numbers.try_emplace(key, numbers.size()).first->second;
  }
  return regions;
}

double PrintedPart::strength(std::size_t cell, Property property) const {
  const Element& own = elements_[cell];
  double lowest = HUGE_VAL;
  for (const BeadShare& share : layup(cell).shares)
    lowest = std::min(lowest, materials_[share.bead_class].allowable->card()[property]);
  return lowest * own.solid_share *
         (property == Property::Yt   ? own.contact
          : property == Property::Zt ? own.bond * own.healing
                                     : 1);
}

Verdict PrintedPart::judge(std::size_t cell, const Stress& stress,
                           std::unique_ptr<Criterion> BeadMaterial::*criterion) const {
  const Element& own = elements_[cell];
  const Layup& plies = layup(cell);
  Stress solid = to_material(stress, plies.axes);
  for (double& component : solid) component /= own.solid_share;
  const double bond = own.bond * own.healing;
  Verdict worst;
  for (std::size_t i = 0; i < plies.shares.size(); ++i) {
    const Criterion& ply = *(materials_[plies.shares[i].bead_class].*criterion);
    // Weaker welds are larger stresses on them. The plain stress is tried too, as an interaction may favour
    // the larger.
    const Stress s = plies.to_ply[i] * solid;
    const std::array<Stress, 2> tried{s,
                                      {s[0], s[1] / own.contact, s[2] > 0 ? s[2] / bond : s[2],
                                       s[3] / own.contact, s[4] / bond, s[5] / bond}};
    std::array<double, 2> indices{};
    ply.evaluate(tried, indices);
    const std::size_t k = indices[1] > indices[0] ? 1 : 0;
    if (indices.at(k) > worst.index) worst = ply.judge(tried.at(k), indices.at(k));
  }
  if (own.solid_share * own.contact * own.bond < 1) worst.provenance = Provenance::assumed;
  return worst;
}

}  // namespace beadwise
