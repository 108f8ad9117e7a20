#include "mechanics/mesh/mesh_topology.hpp"

#include <Eigen/Geometry>

#include <algorithm>
#include <numeric>

#include "core/parallel.hpp"

namespace beadwise {

constexpr std::size_t kCellsPerTask = 8192;

MeshTopology::MeshTopology(const Mesh& mesh)
    : mesh_(mesh),
      points_(mesh.point_count()),
      shapes_(mesh.cell_count()),
      corners_(shapes_.size()),
      neighbours_(shapes_.size()) {
  parallel_chunks(cell_count(), kCellsPerTask, [&](std::size_t begin, std::size_t end) {
    std::vector<std::size_t> points;
    for (std::size_t cell = begin; cell < end; ++cell) {
      neighbours_[cell].fill(kNoNeighbour);
      mesh.cell_points(cell, points);
      const CellShape* shape = shape_of(mesh.vtk_type(cell));
      if (shape == nullptr || points.size() < shape->corners) continue;
      shapes_[cell] = shape;
      std::copy_n(points.begin(), shape->corners, corners_[cell].begin());
    }
  });
  parallel_chunks(points_.size(), kCellsPerTask, [&](std::size_t begin, std::size_t end) {
    for (std::size_t point = begin; point < end; ++point) points_[point] = mesh.point(point);
  });
  match_faces();
}

/// Finds the pairs of faces that coincide. Faces are bucketed by their lowest point index, and matched within
/// each bucket.
void MeshTopology::match_faces() {
  const auto for_each_face = [&](const auto& visit) {
    for_each_surface_face([&](const FaceOfCell& listed) {
      std::uint32_t lowest = point_of(listed, 0);
      for (std::size_t k = 1; k < face(listed).size; ++k) lowest = std::min(lowest, point_of(listed, k));
      visit(lowest, static_cast<std::uint32_t>(listed.first * kMostFaces + listed.second));
    });
  };
  std::vector<std::uint32_t> starts(mesh_.point_count() + 1);
  for_each_face([&](std::uint32_t point, std::uint32_t /*code*/) { ++starts[point]; });
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<std::uint32_t> codes(starts.back());
  for_each_face([&](std::uint32_t point, std::uint32_t code) { codes[--starts[point]] = code; });

  parallel_chunks(mesh_.point_count(), kCellsPerTask, [&](std::size_t begin, std::size_t end) {
    // For each face in a bucket: a hash of its points that does not depend on their order, and its code.
    std::vector<std::pair<std::uint64_t, std::uint32_t>> keys;
    for (std::size_t point = begin; point < end; ++point) {
      keys.clear();
      for (std::size_t i = starts[point]; i < starts[point + 1]; ++i) {
        const FaceOfCell listed(codes[i] / kMostFaces, codes[i] % kMostFaces);
        std::uint64_t key = 0;
        for (std::size_t k = 0; k < face(listed).size; ++k) {
          const std::uint64_t mixed = (point_of(listed, k) + 1ULL) * 0x9E3779B97F4A7C15ULL;
          key += (mixed ^ (mixed >> 29U)) * (mixed | 1U);
        }
        keys.emplace_back(key, codes[i]);
      }
      std::ranges::sort(keys);
      for (std::size_t i = 0; i + 1 < keys.size(); ++i) {
        if (keys[i].first != keys[i + 1].first) continue;
        const std::uint32_t first = keys[i].second;
        const std::uint32_t second = keys[++i].second;
        neighbours_[first / kMostFaces][first % kMostFaces] = second;
        neighbours_[second / kMostFaces][second % kMostFaces] = first;
      }
    }
  });
}

Vector3 MeshTopology::centre(std::size_t cell) const {
  Vector3 sum = Vector3::Zero();
  for (const std::uint32_t point : corners(cell)) sum = sum + points_[point];
  return sum * (1 / static_cast<double>(corners(cell).size()));
}

Vector3 MeshTopology::centre(const FaceOfCell& face) const {
  Vector3 sum = Vector3::Zero();
  for (std::size_t k = 0; k < this->face(face).size; ++k) sum = sum + points_[point_of(face, k)];
  return sum * (1.0 / this->face(face).size);
}

Vector3 MeshTopology::area(const FaceOfCell& face) const {
  return area(face, centre(face) - centre(face.first));
}

Vector3 MeshTopology::area(const FaceOfCell& face, const Vector3& outward) const {
  const std::size_t size = this->face(face).size;
  const auto at = [&](std::size_t k) -> const Vector3& { return points_[point_of(face, k < size ? k : 0)]; };
  if (size == 2) {
    const Vector3 edge = at(1) - at(0);
    const Vector3 normal = edge.cross(outward.cross(edge));
    return normal * (edge.norm() / normal.norm());
  }
  const Vector3 normal = (at(2) - at(0)).cross(at(3) - at(1));
  return normal * std::copysign(0.5, normal.dot(outward));
}

double MeshTopology::volume(std::size_t cell) const {
  const Vector3 middle = centre(cell);
  double sum = 0;
  for (std::size_t k = 0; k < shapes_[cell]->faces.size(); ++k) {
    const Vector3 outward = centre({cell, k}) - middle;
    sum += area({cell, k}, outward).dot(outward);
  }
  return sum / (shapes_[cell]->faces[0].size == 2 ? 2 : 3);
}

double MeshTopology::longest_edge(std::size_t cell) const {
  double longest = 0;
  for (std::size_t f = 0; f < shapes_[cell]->faces.size(); ++f) {
    const std::size_t size = shapes_[cell]->faces[f].size;
    for (std::size_t k = 0; k < size; ++k)
      longest = std::max(
          longest, (points_[point_of({cell, f}, k)] - points_[point_of({cell, f}, (k + 1) % size)]).norm());
  }
  return longest;
}

}  // namespace beadwise
