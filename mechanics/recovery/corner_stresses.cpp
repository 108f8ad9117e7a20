#include "mechanics/recovery/corner_stresses.hpp"

#include <Eigen/Cholesky>

#include <algorithm>
#include <unordered_map>

namespace beadwise {

CornerStresses::CornerStresses(const MeshTopology& topology, std::span<const CellInfo> cells,
                               const LoadCase& load_case)
    : topology_(topology), cells_(cells), load_case_(load_case) {
  for (const CellInfo& cell : cells) {
    if (cell.type != nullptr && !weights_.contains(cell.type))
      weights_[cell.type] = extrapolation_weights(*cell.type);
  }
  find_samples();
  average(number_nodes());
}

void CornerStresses::find_samples() {
  std::vector<std::uint32_t>& first = load_case_.at_points ? sample_of_point_ : first_sample_of_cell_;
  first.assign(load_case_.place_count(), kNone);
  for (std::size_t i = load_case_.samples.stresses.size(); i-- > 0;)
    first[load_case_.samples.place_of(i)] = static_cast<std::uint32_t>(i);
  first_sample_of_cell_.resize(topology_.cell_count());
  const auto lacks_stress = [&](std::uint32_t point) { return sample_of_point_[point] == kNone; };
  for (std::size_t cell = 0; cell < topology_.cell_count(); ++cell) {
    if (topology_.shape(cell) == nullptr ||
        (load_case_.at_points && std::ranges::any_of(topology_.corners(cell), lacks_stress)))
      first_sample_of_cell_[cell] = kNone;
  }
}

/// Gives a point one node for each region that meets there. Returns the number of nodes.
std::size_t CornerStresses::number_nodes() {
  std::size_t count = topology_.mesh().point_count();
  if (std::ranges::all_of(cells_, [&](const CellInfo& cell) { return cell.region == cells_[0].region; }))
    return count;
  std::vector<std::uint32_t> first_region(count, kNone);
  std::unordered_map<std::uint64_t, std::uint32_t> further_nodes;
  nodes_.resize(topology_.cell_count());
  for (std::size_t cell = 0; cell < nodes_.size(); ++cell) {
    std::ranges::transform(topology_.corners(cell), nodes_[cell].begin(), [&](std::uint32_t point) {
      if (first_region[point] == kNone) first_region[point] = region(cell);
      if (first_region[point] == region(cell)) return point;
      const std::uint64_t key = std::uint64_t{region(cell)} << 32U | point;
      return further_nodes.try_emplace(key, count + further_nodes.size()).first->second;
    });
  }
  return count + further_nodes.size();
}

void CornerStresses::average(std::size_t node_count) {
  averages_.assign(node_count, Tensor::Zero());
  on_surface_.resize(node_count);
  std::vector<float> cell_counts(node_count);
  bool needs_extrapolation = false;
  for (std::size_t cell = 0; cell < topology_.cell_count(); ++cell) {
    if (!has_stress(cell)) continue;
    const CellShape& shape = *topology_.shape(cell);
    needs_extrapolation = needs_extrapolation || is_constant_over_triangle(cell);
    const bool varies = load_case_.at_points || !is_constant(cell);
    Tensor value = unaveraged(cell, 0);
    for (std::size_t corner = 0; corner < shape.corners; ++corner) {
      if (varies && corner > 0) value = unaveraged(cell, corner);
      averages_[node(cell, corner)] += value;
      ++cell_counts[node(cell, corner)];
    }
    for (std::size_t face = 0; face < shape.faces.size(); ++face) {
      if (neighbour_in_region({cell, face})) continue;
      for (std::size_t k = 0; k < shape.faces[face].size; ++k)
        on_surface_[node(cell, shape.faces[face].corners[k])] = true;
    }
  }
  for (std::size_t i = 0; i < node_count; ++i) averages_[i] /= std::max(cell_counts[i], 1.0F);
  if (needs_extrapolation) extrapolate_to_surface(cell_counts);
}

bool CornerStresses::is_constant(std::size_t cell) const {
  return type(cell) != nullptr ? type(cell)->integration_points == 1 : !load_case_.at_points;
}

CornerStresses::Tensor CornerStresses::unaveraged(std::size_t cell, std::size_t corner) const {
  const auto sample = [&](std::size_t i) {
    return Eigen::Map<const Tensor>(load_case_.samples.stresses[i].data());
  };
  if (load_case_.at_points) return sample(sample_of_point_[topology_.corners(cell)[corner]]);
  if (is_constant(cell)) return sample(first_sample_of_cell_[cell]);
  const std::size_t count = type(cell)->integration_points;
  const double* weights = &weights_.at(type(cell))[corner * count];
  Tensor sum = Tensor::Zero();
  for (std::size_t i = 0; i < count; ++i) sum += weights[i] * sample(first_sample_of_cell_[cell] + i);
  return sum;
}

CornerStresses::Tensor CornerStresses::mean(std::size_t cell) const {
  if (!load_case_.at_points && is_constant(cell)) return unaveraged(cell, 0);
  Tensor sum = Tensor::Zero();
  for (std::size_t corner = 0; corner < topology_.shape(cell)->corners; ++corner)
    sum += unaveraged(cell, corner);
  return sum / static_cast<double>(topology_.shape(cell)->corners);
}

/// Whether the cell has a triangular face over which its stress is constant.
bool CornerStresses::is_constant_over_triangle(std::size_t cell) const {
  return !topology_.shape(cell)->is_brick() &&
         (is_constant(cell) || (type(cell) != nullptr && type(cell)->formulation == Formulation::locking));
}

/// An average of constant stresses is valid at the mean centre of their cells, which for a node at the
/// surface lies inside the part. This extrapolates each such average out to its node, along the gradient that
/// best fits the nodes around it.
void CornerStresses::extrapolate_to_surface(const std::vector<float>& cell_counts) {
  // Where each node's average is valid.
  std::vector<Vector3> positions(averages_.size(), Vector3::Zero());
  for (std::size_t cell = 0; cell < topology_.cell_count(); ++cell) {
    if (!has_stress(cell)) continue;
    const Vector3 centre = topology_.centre(cell);
    for (std::size_t corner = 0; corner < topology_.shape(cell)->corners; ++corner) {
      const Vector3 position = is_constant(cell) ? centre
                               : !is_constant_over_triangle(cell)
                                   ? topology_.mesh().point(topology_.corners(cell)[corner])
                               : topology_.shape(cell)->corners == 6 ? topology_.centre({cell, corner / 3})
                                                                     : centre;
      positions[node(cell, corner)] += position / cell_counts[node(cell, corner)];
    }
  }
  struct Fit {
    Vector3 shift = Vector3::Zero();  ///< From where the average is valid to its node.
    Eigen::Matrix3d normal = Eigen::Matrix3d::Zero();
    Eigen::Matrix<double, 3, 6> moments = Eigen::Matrix<double, 3, 6>::Zero();
  };
  std::unordered_map<std::uint32_t, Fit> fits;
  for (std::size_t cell = 0; cell < topology_.cell_count(); ++cell) {
    if (!has_stress(cell) || !is_constant_over_triangle(cell)) continue;
    const auto points = topology_.corners(cell);
    for (std::size_t corner = 0; corner < points.size(); ++corner) {
      if (!on_surface(cell, corner)) continue;
      const std::uint32_t here = node(cell, corner);
      Fit& fit = fits[here];
      fit.shift = topology_.mesh().point(points[corner]) - positions[here];
      for (std::size_t other = 0; other < points.size(); ++other) {
        const Vector3 step = positions[node(cell, other)] - positions[here];
        fit.normal += step * step.transpose();
        fit.moments += step * (averaged(cell, other) - averages_[here]).transpose();
      }
    }
  }
  for (auto& [here, fit] : fits) {
    // Damping suppresses the gradient along a direction in which the nodes hardly spread. A chosen value:
    // more would shorten the extrapolation, and less would amplify noise.
    constexpr double kDamping = 0.003;
    fit.normal.diagonal().array() += kDamping * (fit.normal.trace() + fit.shift.squaredNorm());
    if (fit.normal.trace() > 0)
      averages_[here] += fit.normal.llt().solve(fit.moments).transpose() * fit.shift;
  }
}

}  // namespace beadwise
