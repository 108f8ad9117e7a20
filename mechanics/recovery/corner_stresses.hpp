#pragma once

#include <Eigen/Core>

#include <map>

#include "mechanics/loads/load_case.hpp"
#include "mechanics/mesh/mesh_topology.hpp"

namespace beadwise {

/// The stress of a load case at the corners of its cells, both as each cell has it and averaged over the
/// cells of one region that meet there. Here a "node" is a point within one region, so a point on the border
/// between two regions is two nodes.
class CornerStresses {
 public:
  using Tensor = Eigen::Matrix<double, 6, 1>;
  using Values = std::array<Tensor, 8>;  ///< The stresses at the corners of one cell.

  /// `cells` has an entry for each cell, or is empty if nothing is known of them. All arguments must outlive
  /// this object.
  CornerStresses(const MeshTopology& topology, std::span<const CellInfo> cells, const LoadCase& load_case);

  [[nodiscard]] bool has_stress(std::size_t cell) const { return first_sample_of_cell_[cell] != kNone; }
  [[nodiscard]] const ElementType* type(std::size_t cell) const {
    return cells_.empty() ? nullptr : cells_[cell].type;
  }
  /// Like `MeshTopology::neighbour`, but also empty if the neighbour is in another region or has no stress.
  [[nodiscard]] std::optional<FaceOfCell> neighbour_in_region(const FaceOfCell& face) const {
    const auto other = topology_.neighbour(face);
    return other && has_stress(other->first) && region(other->first) == region(face.first) ? other
                                                                                           : std::nullopt;
  }
  /// Whether the cell's stresses came from one value, and so say nothing of how they vary within it.
  [[nodiscard]] bool is_constant(std::size_t cell) const;
  /// Whether the corner lies on the boundary of its region.
  [[nodiscard]] bool on_surface(std::size_t cell, std::size_t corner) const {
    return on_surface_[node(cell, corner)];
  }

  /// The stress at a corner, extrapolated from this cell's integration points alone. For results at points,
  /// the point's stress.
  [[nodiscard]] Tensor unaveraged(std::size_t cell, std::size_t corner) const;
  [[nodiscard]] const Tensor& averaged(std::size_t cell, std::size_t corner) const {
    return averages_[node(cell, corner)];
  }
  /// The mean of the unaveraged stresses at the cell's corners.
  [[nodiscard]] Tensor mean(std::size_t cell) const;

 private:
  static constexpr std::uint32_t kNone = UINT32_MAX;

  [[nodiscard]] std::uint32_t region(std::size_t cell) const {
    return cells_.empty() ? 0 : cells_[cell].region;
  }
  [[nodiscard]] std::uint32_t node(std::size_t cell, std::size_t corner) const {
    return nodes_.empty() ? topology_.corners(cell)[corner] : nodes_[cell][corner];
  }
  void find_samples();
  std::size_t number_nodes();
  void average(std::size_t node_count);
  [[nodiscard]] bool is_constant_over_triangle(std::size_t cell) const;
  void extrapolate_to_surface(const std::vector<float>& cell_counts);

  const MeshTopology& topology_;
  std::span<const CellInfo> cells_;
  const LoadCase& load_case_;
  std::map<const ElementType*, std::vector<double>> weights_;
  std::vector<std::uint32_t> first_sample_of_cell_, sample_of_point_;
  /// The node at each corner of each cell. Empty if there is one region, whose nodes are the points.
  std::vector<std::array<std::uint32_t, 8>> nodes_;
  std::vector<bool> on_surface_;
  std::vector<Tensor> averages_;
};

inline Stress stress_of(const CornerStresses::Tensor& t) { return {t[0], t[1], t[2], t[3], t[4], t[5]}; }
/// The Frobenius norm of the full 3 x 3 tensor, which does not depend on the axes.
inline double norm_of(const CornerStresses::Tensor& t) {
  return std::sqrt(t.squaredNorm() + t.tail<3>().squaredNorm());
}

}  // namespace beadwise
