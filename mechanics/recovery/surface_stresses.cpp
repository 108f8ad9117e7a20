#include "mechanics/recovery/surface_stresses.hpp"

#include <algorithm>

#include "core/parallel.hpp"
#include "mechanics/recovery/locking.hpp"

namespace beadwise {
namespace {

using Tensor = CornerStresses::Tensor;
using CornerValues = CornerStresses::Values;

/// The most layers that a column follows. With more reduced elements through a wall, they lose under 1.3% of
/// its bending stiffness (1/n²).
constexpr std::size_t kThickestWall = 8;
/// The most first-order layers for which the peak shear is added. With more, the middle ones show it to
/// within 6%.
constexpr std::size_t kFewLayers = 4;
/// The factor on the second-order term of the extrapolation, since a second difference over three cells
/// understates the curvature at a stress concentration. A chosen margin.
constexpr double kCurvatureMargin = 2;

/// A cell at a clamp is too coarse if it is `kLongCell` times as long as its wall is thick, and its stress
/// changes by the share `kSteepChange` along it. Set on the shapes of docs/validation.md, "Meshes and
/// buckling".
constexpr double kLongCell = 3, kSteepChange = 0.1;

/// The peak of a parabolic distribution of shear over its mean.
constexpr double kPeakOverMeanShear = 1.5;

/// The cells in a row from a face inward, each entered by one face and left by the opposite one.
struct Column {
  struct Layer {
    FaceOfCell entry;
    double thickness;
  };
  std::array<Layer, kThickestWall> layers{};
  std::size_t size = 0;
  std::size_t in_region = 0;           ///< How many layers, from the first, are in the first layer's region.
  std::optional<FaceOfCell> far_face;  ///< Where the column leaves the mesh, if it reaches the other side.
  double thickness = 0;
};

/// Recovers the surface stresses of one cell at a time. Several threads may share one object.
class CellRecovery {
 public:
  CellRecovery(const MeshTopology& topology, const CornerStresses& corners, const LoadedSurface* surface,
               const AxesOfCell& axes_of, bool at_points)
      : topology_(topology), corners_(corners), surface_(surface), axes_of_(axes_of), at_points_(at_points) {
    excludes_supports_ = surface != nullptr && std::ranges::count(surface->near_support, false) > 0;
  }

  void recover(std::size_t cell, SurfaceStresses& result) const {
    if (!corners_.has_stress(cell)) return;
    const CellShape& shape = *topology_.shape(cell);
    bool touches_surface = false;
    for (std::size_t k = 0; k < shape.corners; ++k)
      touches_surface = touches_surface || corners_.on_surface(cell, k);
    if (!touches_surface) return;

    CornerValues values;
    CornerValues errors;
    for (std::size_t k = 0; k < shape.corners; ++k) values[k] = corners_.averaged(cell, k);
    errors.fill(Tensor::Zero());
    std::array<Column, 6> columns;
    bool is_thin = false;
    for (std::size_t face = 0; face < shape.faces.size(); ++face) {
      if (shape.faces[face].opposite == CellFace::kNone || corners_.neighbour_in_region({cell, face}))
        continue;
      columns[face] = column_from({cell, face});
      is_thin = is_thin || hides_bending(columns[face]);
    }
    if (is_thin) return result.thin_cells.push_back(cell);
    for (const Column& column : columns) {
      if (column.in_region > 1 && shape.is_brick()) extrapolate_to_face(column, values);
    }
    for (const Column& column : columns) {
      if (column.size == 0) continue;
      remove_excess_bending(column, values, errors);
      add_extrapolation_error(column, errors);
      add_peak_shear(column, result);
    }
    // The load case keeps its stresses at points, so only those that have changed are added. Next to a
    // support, where no bound is given, the estimated shortfall of the solver's averages is added to the
    // stress itself.
    for (std::size_t k = 0; k < shape.corners; ++k) {
      if (at_points_ && !corners_.is_constant(cell) && is_near_support(cell) &&
          norm_of(values[k] + errors[k]) > norm_of(values[k]))
        values[k] += errors[k];
      if (corners_.on_surface(cell, k) && (!at_points_ || values[k] != corners_.unaveraged(cell, k)))
        result.samples.add(stress_of(values[k]), place_of(cell, k));
    }
    if (is_near_support(cell)) return add_clamp_bounds(cell, values, result);
    add_bounds(cell, values, errors, result);
  }

 private:
  /// If the element type is unknown, only a first-order cell with triangular faces is sure to lock.
  [[nodiscard]] Formulation formulation(std::size_t cell) const {
    if (const ElementType* type = corners_.type(cell)) return type->formulation;
    return topology_.shape(cell)->second_order || topology_.shape(cell)->is_brick() ? Formulation::accurate
                                                                                    : Formulation::locking;
  }
  [[nodiscard]] bool locks(std::size_t cell) const { return formulation(cell) == Formulation::locking; }
  [[nodiscard]] bool is_near_support(std::size_t cell) const {
    return excludes_supports_ && surface_->near_support[cell];
  }
  [[nodiscard]] std::optional<Axes> axes_of(std::size_t cell) const {
    return axes_of_ ? axes_of_(cell) : kGlobalAxes;
  }
  [[nodiscard]] std::size_t place_of(std::size_t cell, std::size_t corner) const {
    return at_points_ ? topology_.corners(cell)[corner] : cell;
  }
  [[nodiscard]] FaceOfCell opposite(const FaceOfCell& face) const {
    return {face.first, topology_.face(face).opposite};
  }
  [[nodiscard]] bool all_corners_marked(const std::vector<bool>& marks, const FaceOfCell& face) const {
    for (std::size_t k = 0; k < topology_.face(face).size; ++k) {
      if (!marks[topology_.point_of(face, k)]) return false;
    }
    return true;
  }
  /// Whether the column runs through a wall, between two faces without shear traction.
  [[nodiscard]] bool spans_wall(const Column& column) const {
    return surface_ != nullptr && column.far_face && !topology_.neighbour(column.layers[0].entry) &&
           !all_corners_marked(surface_->acted_on, column.layers[0].entry) &&
           !all_corners_marked(surface_->acted_on, *column.far_face);
  }
  [[nodiscard]] const Tensor& averaged(const FaceOfCell& face, std::size_t k) const {
    return corners_.averaged(face.first, topology_.face(face).corners[k]);
  }
  [[nodiscard]] Tensor averaged(const FaceOfCell& face) const {
    Tensor sum = Tensor::Zero();
    for (std::size_t k = 0; k < topology_.face(face).size; ++k) sum += averaged(face, k);
    return sum / topology_.face(face).size;
  }

  [[nodiscard]] Column column_from(FaceOfCell entry) const {
    Column column;
    for (bool same_region = true; column.size < column.layers.size();) {
      const FaceOfCell exit = opposite(entry);
      const double thickness = (topology_.centre(exit) - topology_.centre(entry)).norm();
      if (!(thickness > 0)) break;
      column.layers[column.size++] = {entry, thickness};
      column.thickness += thickness;
      column.in_region += same_region ? 1 : 0;
      const auto next = topology_.neighbour(exit);
      if (!next) column.far_face = exit;
      if (!next || !corners_.has_stress(next->first) || topology_.face(*next).opposite == CellFace::kNone)
        break;
      same_region = same_region && corners_.neighbour_in_region(exit);
      entry = *next;
    }
    return column;
  }

  /// Whether one stress stands for the whole thickness of a wall.
  [[nodiscard]] bool hides_bending(const Column& column) const {
    const FaceOfCell near = column.layers[0].entry;
    const FaceOfCell far = opposite(near);
    const ElementType* type = corners_.type(near.first);
    if (column.size == 0 || corners_.neighbour_in_region(far)) return false;
    // Nothing bends across a plane of symmetry, or across the thickness that ccx gives to a plane element.
    if (surface_ != nullptr &&
        (all_corners_marked(surface_->held, near) || all_corners_marked(surface_->held, far)))
      return false;
    if (type != nullptr && shape_of(type->vtk_type) != topology_.shape(near.first) && near.second < 2)
      return false;
    if (type != nullptr || !at_points_) return corners_.is_constant(near.first);
    // The element type is unknown. Nodal stresses from a one-point element are the same on both faces of the
    // wall, though they vary along it. Both thresholds are chosen to lie above the rounding of a result file.
    constexpr double kSameAcross = 1e-4, kVariesAlong = 1e-3;
    double across = 0;
    double along = 0;
    for (std::size_t k = 0; k < topology_.face(near).size; ++k) {
      across = std::max(across, norm_of(averaged(near, k) - averaged(far, k)));
      along = std::max(along, norm_of(averaged(near, k) - averaged(near, 0)));
    }
    return across < kSameAcross * along && along > kVariesAlong * norm_of(averaged(near, 0));
  }

  /// The edge from corner `k` of the column's outer face runs inward to the second layer. Returns the corner
  /// of that layer's entry face at which it ends.
  [[nodiscard]] std::size_t corner_behind(const Column& column, std::size_t k) const {
    const FaceOfCell second = column.layers[1].entry;
    const std::uint32_t point = topology_.point_of(opposite(column.layers[0].entry), k);
    std::size_t same = 0;
    while (same + 1 < topology_.face(second).size && topology_.point_of(second, same) != point) ++same;
    return same;
  }

  [[nodiscard]] bool is_clamped(const FaceOfCell& face) const {
    return surface_ != nullptr && all_corners_marked(surface_->clamped, face);
  }

  /// The component of a stress that is normal to a face. Towards a clamp only this is extrapolated, since the
  /// change in the other components comes from the clamp's singularity.
  [[nodiscard]] Tensor normal_part(const Tensor& stress, const FaceOfCell& face) const {
    const auto frame = axes_of(face.first);
    const Vector3 area = topology_.area(face);
    if (!frame || !(area.norm() > 0)) return stress;
    const Axes axes = raster_axes(area, 0);
    const double normal = to_material(to_global(stress_of(stress), *frame), axes)[2];
    return Tensor(to_material(to_global({0, 0, normal}, axes), *frame).data());
  }

  /// The clamp's restraint extends through the whole of a long cell, which therefore understates the stress
  /// at the clamp by up to the change of stress along the cell.
  void add_clamp_bounds(std::size_t cell, const CornerValues& values, SurfaceStresses& result) const {
    const CellShape& shape = *topology_.shape(cell);
    const auto points = topology_.corners(cell);
    bool has_clamped_face = false;
    for (std::size_t face = 0; face < shape.faces.size(); ++face)
      has_clamped_face = has_clamped_face || is_clamped({cell, face});
    double largest_unclamped = 0;
    for (std::size_t k = 0; k < points.size(); ++k) {
      const double size = norm_of(values[k]);
      result.peak_at_support = std::max(result.peak_at_support, size);
      if (!surface_->clamped[points[k]]) largest_unclamped = std::max(largest_unclamped, size);
    }
    for (std::size_t k = 0; k < points.size() && has_clamped_face && largest_unclamped > 0; ++k) {
      const double size = norm_of(values[k]);
      if (!surface_->clamped[points[k]] || size <= largest_unclamped) continue;
      const double change = 1 - largest_unclamped / size;
      result.bounds.add(stress_of(values[k] * (1 + change)), place_of(cell, k));
      if (change > kSteepChange && length_over_wall_thickness(topology_, cell, values) > kLongCell)
        result.coarse.raise({size * (1 + change), cell});
    }
  }

  /// A brick may miss part of the stress gradient, and that part shows as a jump to the next brick. Averaging
  /// supplies half of the jump at the inner face. By symmetry about the cell's middle, the outer face needs
  /// the opposite correction, which this applies.
  void extrapolate_to_face(const Column& column, CornerValues& values) const {
    const auto [cell, face] = column.layers[0].entry;
    const FaceOfCell second = column.layers[1].entry;
    if (at_points_ && !corners_.is_constant(cell)) return;
    const double share =
        column.layers[0].thickness / (column.layers[0].thickness + column.layers[1].thickness);
    const CellFace& outer = topology_.face({cell, face});
    const CellFace& inner = topology_.face(opposite({cell, face}));
    for (std::size_t k = 0; k < outer.size; ++k) {
      const Tensor jump =
          corners_.is_constant(cell)
              ? Tensor(2 * (values[inner.corners[k]] - values[outer.corners[k]]))
              : corners_.unaveraged(second.first, topology_.face(second).corners[corner_behind(column, k)]) -
                    corners_.unaveraged(cell, inner.corners[k]);
      values[outer.corners[k]] -= share * (is_clamped({cell, face}) ? normal_part(jump, {cell, face}) : jump);
    }
  }

  /// A reduced element carries no bending moment within itself, so under given forces a wall of n layers
  /// bends n²/(n² - 1) times too much. This moves the excess stress from `values` into `errors`. Under given
  /// displacements the stresses are right as they are, and nothing is removed.
  void remove_excess_bending(const Column& column, CornerValues& values, CornerValues& errors) const {
    const FaceOfCell near = column.layers[0].entry;
    const ElementType* type = corners_.type(near.first);
    if (type == nullptr || type->formulation != Formulation::reduced || column.size < 2 ||
        column.in_region < column.size || !spans_wall(column) || !surface_->by_forces)
      return;
    double lost_stiffness = 0;
    for (std::size_t i = 0; i < column.size; ++i)
      lost_stiffness += std::pow(column.layers[i].thickness / column.thickness, 3);
    const double between_middles =
        column.thickness - (column.layers[0].thickness + column.layers[column.size - 1].thickness) / 2;
    const Tensor excess = (averaged(near) - averaged(*column.far_face)) *
                          (lost_stiffness * column.thickness / between_middles / 2);
    for (std::size_t k = 0; k < topology_.face(near).size; ++k) {
      values[topology_.face(near).corners[k]] -= excess;
      errors[topology_.face(near).corners[k]] += excess;
    }
  }

  /// Adds to `errors` what a higher order of extrapolation from the cells further in would add at the face.
  void add_extrapolation_error(const Column& column, CornerValues& errors) const {
    const FaceOfCell near = column.layers[0].entry;
    const CellFace& face = topology_.face(near);
    const auto thickness = [&](std::size_t layer) { return column.layers[layer].thickness; };
    if (at_points_ && !corners_.is_constant(near.first)) {
      // The solver may not have extrapolated its nodal averages to the surface.
      const bool may_be_reduced = column.in_region == 2 && corners_.type(near.first) == nullptr;
      if (topology_.shape(near.first)->second_order || (column.in_region < 3 && !may_be_reduced)) return;
      const FaceOfCell second = column.layers[1].entry;
      for (std::size_t k = 0; k < face.size; ++k) {
        const std::size_t same = corner_behind(column, k);
        const Tensor outer_rise = averaged(near, k) - averaged(second, same);
        const Tensor inner_rise =
            (averaged(second, same) - averaged(opposite(second), same)) * thickness(0) / thickness(1);
        const Tensor kink =
            is_clamped(near) ? normal_part(outer_rise - inner_rise, near) : outer_rise - inner_rise;
        // An average that falls short of the surface shows as a kink towards zero. A kink the other way is
        // the true curvature of the stress.
        errors[face.corners[k]] += may_be_reduced                    ? outer_rise
                                   : kink.dot(averaged(near, k)) < 0 ? Tensor(-kink)
                                                                     : Tensor(kink * (kCurvatureMargin / 6));
      }
      return;
    }
    if (column.in_region < 3) return;
    std::array<Tensor, 3> means;
    for (std::size_t i = 0; i < means.size(); ++i) {
      const FaceOfCell entry = column.layers[i].entry;
      // The average on a face between two constant cells lies halfway between their values.
      means[i] = !at_points_ ? corners_.mean(entry.first)
                 : i == 0    ? averaged(entry)
                             : Tensor(2 * averaged(entry) - means[i - 1]);
    }
    const double first_step = (thickness(0) + thickness(1)) / 2;
    const double second_step = (thickness(1) + thickness(2)) / 2;
    const Tensor curvature = ((means[0] - means[1]) / first_step - (means[1] - means[2]) / second_step) /
                             (first_step + second_step);
    const double reach = corners_.is_constant(near.first) ? thickness(0) / 2 * (thickness(0) / 2 + first_step)
                                                          : thickness(0) * thickness(0) / 6;
    for (std::size_t k = 0; k < face.size; ++k)
      errors[face.corners[k]] += kCurvatureMargin * reach * curvature;
  }

  /// Adds the peak shear in the middle of a wall. The true distribution through the wall is a parabola, which
  /// a few elements show as nearly uniform.
  void add_peak_shear(const Column& column, SurfaceStresses& result) const {
    const FaceOfCell near = column.layers[0].entry;
    if (!spans_wall(column) || near > *column.far_face ||
        column.size > (topology_.shape(near.first)->second_order ? 1 : kFewLayers))
      return;

    Tensor mean = Tensor::Zero();
    for (std::size_t i = 0; i < column.size; ++i) {
      const std::size_t cell = column.layers[i].entry.first;
      if (!axes_of(cell)) return;
      mean += Tensor(to_global(stress_of(corners_.mean(cell)), *axes_of(cell)).data()) *
              (column.layers[i].thickness / column.thickness);
    }
    const Vector3 normal = topology_.area(near) - topology_.area(*column.far_face);
    if (!(normal.norm() > 0)) return;
    const Axes wall = raster_axes(normal, 0);
    Stress peak = to_material(stress_of(mean), wall);
    peak[4] *= kPeakOverMeanShear;
    peak[5] *= kPeakOverMeanShear;
    const std::size_t middle = column.layers[column.size / 2].entry.first;
    // Between layers of different stiffness the peak may be lower.
    const bool is_certain = column.in_region == column.size;
    if (!is_certain && is_near_support(middle)) return;
    (is_certain ? result.samples : result.bounds)
        .add(to_material(to_global(peak, wall), *axes_of(middle)),
             place_of(middle, topology_.face(column.layers[column.size / 2].entry).corners[0]));
  }

  /// Adds the error bounds, peaks and energies of a cell that is not next to a support.
  void add_bounds(std::size_t cell, const CornerValues& values, const CornerValues& errors,
                  SurfaceStresses& result) const {
    const CellShape& shape = *topology_.shape(cell);
    const double locking = locking_error(topology_, cell, formulation(cell), values, axes_of(cell));
    const double volume = topology_.volume(cell);
    // The difference between a cell's stress at a corner and the average there measures the error. In a brick
    // it is mostly the missing gradient, which has already been supplied, so there only the unaveraged corner
    // stresses count as bounds.
    const bool can_disagree = !at_points_ && !locks(cell) && !corners_.is_constant(cell);
    Tensor largest_disagreement = Tensor::Zero();
    for (std::size_t k = 0; k < shape.corners && can_disagree && !shape.is_brick(); ++k) {
      const Tensor difference = corners_.unaveraged(cell, k) - values[k];
      if (norm_of(difference) > norm_of(largest_disagreement)) largest_disagreement = difference;
    }
    result.has_estimate = result.has_estimate || !at_points_ || !shape.second_order;
    for (std::size_t k = 0; k < shape.corners; ++k) {
      if (!corners_.on_surface(cell, k)) continue;
      const double size = norm_of(values[k]);
      result.peak = std::max(result.peak, size);
      result.energy += volume * size * size;
      result.parasitic_energy += volume * size * size * locking;
      if (locking > 0) result.locked.raise({size * (1 + locking), cell});
      if (locking > 0 || !errors[k].isZero(0))
        result.bounds.add(stress_of((values[k] + errors[k]) * (1 + locking)), place_of(cell, k));
      if (can_disagree) result.bounds.add(stress_of(corners_.unaveraged(cell, k)), cell);
      if (!largest_disagreement.isZero(0))
        result.bounds.add(stress_of(values[k] + std::copysign(1, largest_disagreement.dot(values[k])) *
                                                    largest_disagreement),
                          cell);
    }
    if (!at_points_ && locks(cell)) result.bounds.add(stress_of(corners_.mean(cell)), cell);
  }

  const MeshTopology& topology_;
  const CornerStresses& corners_;
  const LoadedSurface* surface_;
  const AxesOfCell& axes_of_;
  bool at_points_;
  /// Whether cells next to supports are set apart; false if that would leave no other cell.
  bool excludes_supports_;
};

}  // namespace

SurfaceStresses surface_stresses(const MeshTopology& topology, const CornerStresses& corners,
                                 const LoadedSurface* surface, const AxesOfCell& axes_of, bool at_points) {
  constexpr std::size_t kCellsPerTask = 2048;
  const CellRecovery recovery(topology, corners, surface, axes_of, at_points);
  std::vector<SurfaceStresses> parts((topology.cell_count() + kCellsPerTask - 1) / kCellsPerTask);
  parallel_chunks(topology.cell_count(), kCellsPerTask, [&](std::size_t begin, std::size_t end) {
    for (std::size_t cell = begin; cell < end; ++cell) recovery.recover(cell, parts[begin / kCellsPerTask]);
  });
  SurfaceStresses whole;
  for (const SurfaceStresses& part : parts) {
    whole.samples.append(part.samples);
    whole.bounds.append(part.bounds);
    whole.has_estimate = whole.has_estimate || part.has_estimate;
    whole.thin_cells.insert(whole.thin_cells.end(), part.thin_cells.begin(), part.thin_cells.end());
    whole.peak = std::max(whole.peak, part.peak);
    whole.peak_at_support = std::max(whole.peak_at_support, part.peak_at_support);
    whole.locked.raise(part.locked);
    whole.coarse.raise(part.coarse);
    whole.energy += part.energy;
    whole.parasitic_energy += part.parasitic_energy;
  }
  return whole;
}

}  // namespace beadwise
