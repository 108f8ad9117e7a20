#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "mechanics/loads/load_step.hpp"
#include "mechanics/mesh/cell_shape.hpp"
#include "mechanics/mesh/mesh.hpp"

namespace beadwise {

/// What is known of a cell besides its shape.
struct CellInfo {
  const ElementType* type = nullptr;  ///< Null if the file does not say.
  std::uint32_t region = 0;           ///< The stress is continuous between cells of one region.
};

/// The axes in which a cell's stresses are given; empty if they are not known.
using AxesOfCell = std::function<std::optional<Axes>(std::size_t cell)>;

/// The corners of a mesh's cells, and which cells share a face. Edges are taken as straight.
class MeshTopology {
 public:
  explicit MeshTopology(const Mesh& mesh);

  [[nodiscard]] const Mesh& mesh() const { return mesh_; }
  [[nodiscard]] std::size_t cell_count() const { return shapes_.size(); }
  /// Null for a cell of an unsupported type. Such a cell has no corners here, and must not be passed to the
  /// geometric functions below.
  [[nodiscard]] const CellShape* shape(std::size_t cell) const { return shapes_[cell]; }
  /// The indices of the points at the cell's corners.
  [[nodiscard]] std::span<const std::uint32_t> corners(std::size_t cell) const {
    return std::span(corners_[cell]).first(shapes_[cell] != nullptr ? shapes_[cell]->corners : 0);
  }
  [[nodiscard]] const CellFace& face(const FaceOfCell& face) const {
    return shapes_[face.first]->faces[face.second];
  }
  /// The index of the point at a face's corner.
  [[nodiscard]] std::uint32_t point_of(const FaceOfCell& face, std::size_t corner) const {
    return corners_[face.first][this->face(face).corners[corner]];
  }
  /// The same face as seen from the cell on its other side; empty at the surface of the mesh.
  [[nodiscard]] std::optional<FaceOfCell> neighbour(const FaceOfCell& face) const {
    const std::uint32_t code = neighbours_[face.first][face.second];
    return code == kNoNeighbour ? std::nullopt
                                : std::optional(FaceOfCell(code / kMostFaces, code % kMostFaces));
  }

  [[nodiscard]] Vector3 centre(std::size_t cell) const;
  [[nodiscard]] Vector3 centre(const FaceOfCell& face) const;
  /// The outward normal times the area; for an edge of a plane cell, times its length.
  [[nodiscard]] Vector3 area(const FaceOfCell& face) const;
  /// The volume of a solid cell, or the area of a plane one.
  [[nodiscard]] double volume(std::size_t cell) const;
  [[nodiscard]] double longest_edge(std::size_t cell) const;

  /// Calls `visit(face)` for each face of a cell that has no neighbour.
  template <class Visit>
  void for_each_surface_face(const Visit& visit) const {
    for (std::size_t cell = 0; cell < cell_count(); ++cell) {
      for (std::size_t k = 0; shapes_[cell] != nullptr && k < shapes_[cell]->faces.size(); ++k) {
        if (neighbours_[cell][k] == kNoNeighbour) visit(FaceOfCell(cell, k));
      }
    }
  }

 private:
  static constexpr std::uint32_t kMostFaces = 6;
  static constexpr std::uint32_t kNoNeighbour = UINT32_MAX;
  void match_faces();
  [[nodiscard]] Vector3 area(const FaceOfCell& face, const Vector3& outward) const;

  Mesh mesh_;
  std::vector<Vector3> points_;
  std::vector<const CellShape*> shapes_;
  std::vector<std::array<std::uint32_t, 8>> corners_;
  /// For each face of each cell, the neighbouring face coded as cell * kMostFaces + face.
  std::vector<std::array<std::uint32_t, kMostFaces>> neighbours_;
};

}  // namespace beadwise
