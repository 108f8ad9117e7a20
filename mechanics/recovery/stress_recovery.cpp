#include "mechanics/recovery/stress_recovery.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/parallel.hpp"
#include "core/text.hpp"
#include "mechanics/recovery/surface_stresses.hpp"

namespace beadwise {
namespace {

using Tensor = CornerStresses::Tensor;

/// If locking may put the stress off by more than this share, the verdict is voided. Set on the beams and
/// plates of docs/validation.md, "Meshes and buckling".
constexpr double kLockingTolerance = 0.07;

/// Replaces the stresses at the integration points of elements that lock, which include parasitic shear, by
/// the mean of the averages at their corners, which do not.
void smooth_locked_cells(const MeshTopology& topology, const CornerStresses& corners,
                         StressSamples& samples) {
  constexpr std::size_t kStressesPerTask = 8192;
  parallel_chunks(samples.stresses.size(), kStressesPerTask, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) {
      const std::size_t cell = samples.place_of(i);
      if (corners.type(cell) == nullptr || corners.type(cell)->formulation != Formulation::locking) continue;
      const std::size_t count = topology.shape(cell)->corners;
      Tensor sum = Tensor::Zero();
      for (std::size_t k = 0; k < count; ++k) sum += corners.averaged(cell, k);
      samples.stresses[i] = stress_of(sum / static_cast<double>(count));
    }
  });
}

/// The share by which locking stiffens the whole model. Load that overly stiff cells carry in one place is
/// missing from the stresses elsewhere.
double excess_stiffness(const SurfaceStresses& recovered) {
  return recovered.energy > 0 ? recovered.parasitic_energy / recovered.energy : 0;
}

/// Why the mesh cannot show the peak stress, as a message; empty if it can.
std::string why_unresolved(const SurfaceStresses& recovered, const Mesh& mesh) {
  const std::string noun = mesh.has_labels() ? "element" : "cell";
  const auto name = [&](std::size_t cell) { return fmt::format("{} {}", noun, mesh.cell_label(cell)); };
  if (!recovered.thin_cells.empty())
    return fmt::format(
        "one stress stands for the whole thickness of a wall in {}, first in {}, so bending may be off by "
        "any amount; use elements of second order, C3D8I, or several layers",
        count_of(recovered.thin_cells.size(), noun), name(recovered.thin_cells[0]));
  const double locking = std::max(excess_stiffness(recovered),
                                  recovered.peak > 0 ? recovered.locked.size / recovered.peak - 1 : 0);
  if (locking > kLockingTolerance)
    return fmt::format(
        "the first-order elements around {} are too coarse or too flat: they lock in bending, and may "
        "miss up to {:.0f}% of the stress; use elements of second order or C3D8I, or refine them",
        name(recovered.locked.cell), std::floor(100 * locking / (1 + locking)));
  if (recovered.coarse.size > std::max(recovered.peak, recovered.peak_at_support))
    return name(recovered.coarse.cell) +
           " at a support is too long to show the peak of its bending; make the elements there no "
           "longer than twice the wall's thickness";
  return {};
}

}  // namespace

void StressRecovery::recover(LoadCase& load_case, const LoadedSurface* surface,
                             std::vector<Finding>& findings) {
  const CornerStresses corners(topology_, cells_, load_case);
  SurfaceStresses recovered = surface_stresses(topology_, corners, surface, axes_of_, load_case.at_points);
  if (!load_case.at_points && !cells_.empty()) smooth_locked_cells(topology_, corners, load_case.samples);
  load_case.samples.append(recovered.samples);
  const double margin = 1 + std::min(excess_stiffness(recovered), kLockingTolerance);
  for (Stress& bound : recovered.bounds.stresses) bound = stress_of(Tensor(bound.data()) * margin);
  load_case.error_bounds = std::move(recovered.bounds);
  load_case.has_error_estimate = recovered.has_estimate && recovered.thin_cells.empty();
  if (surface != nullptr) load_case.near_support = surface->near_support;
  if (std::string reason = why_unresolved(recovered, load_case.mesh);
      !reason.empty() && !std::exchange(reported_, true))
    findings.push_back(verdict_voiding_finding(where_, std::move(reason)));
}

}  // namespace beadwise
