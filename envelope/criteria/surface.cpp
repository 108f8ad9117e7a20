#include "envelope/criteria/surface.hpp"

#include <cmath>

#include "mechanics/axes.hpp"

namespace beadwise {
namespace {

/// `share` times the strength against that component and sign. Scaling directions so spreads the points
/// evenly over an elongated envelope.
double stretched(const Card& card, std::size_t component, double share) {
  return share * card[(share >= 0 ? kPositiveStrength : kNegativeStrength).at(component)];
}

/// Numbers the points of an octahedron's lattice, |i| + |j| + |k| = n, as they are first asked for.
class Lattice {
 public:
  explicit Lattice(int divisions)
      : n_(divisions), numbers_(static_cast<std::size_t>(2 * (2 * n_ + 1) * (2 * n_ + 1)), kUnseen) {}

  std::size_t number_of(const std::array<int, 3>& point) {
    const int slot = ((point[0] + n_) * (2 * n_ + 1) + point[1] + n_) * 2 + (point[2] < 0 ? 1 : 0);
    std::size_t& number = numbers_[static_cast<std::size_t>(slot)];
    if (number == kUnseen) {
      number = points_.size();
      points_.push_back(point);
    }
    return number;
  }
  [[nodiscard]] const std::vector<std::array<int, 3>>& points() const { return points_; }

 private:
  static constexpr auto kUnseen = static_cast<std::size_t>(-1);
  int n_;
  std::vector<std::size_t> numbers_;
  std::vector<std::array<int, 3>> points_;
};

void add_octant(const std::array<int, 3>& signs, int n, Lattice& lattice, Surface& surface) {
  const auto at = [&](int i, int j) {
    return lattice.number_of({signs[0] * i, signs[1] * j, signs[2] * (n - i - j)});
  };
  const auto add = [&](std::array<std::size_t, 3> triangle) {
    if (signs[0] * signs[1] * signs[2] < 0) std::swap(triangle[1], triangle[2]);
    surface.triangles.push_back(triangle);
  };
  for (int i = 0; i < n; ++i) {
    for (int j = 0; i + j < n; ++j) {
      add({at(i, j), at(i + 1, j), at(i, j + 1)});
      if (i + j + 1 < n) add({at(i + 1, j), at(i + 1, j + 1), at(i, j + 1)});
    }
  }
}

}  // namespace

Surface envelope_surface(const Criterion& criterion, const Triple& components, int divisions) {
  Surface surface{components};
  Lattice lattice(divisions);
  for (const int x : {1, -1}) {
    for (const int y : {1, -1}) {
      for (const int z : {1, -1}) add_octant({x, y, z}, divisions, lattice, surface);
    }
  }
  std::vector<Stress> rays(lattice.points().size());
  for (std::size_t i = 0; i < rays.size(); ++i) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const double share = std::sin(std::numbers::pi / 2 * lattice.points()[i].at(axis) / divisions);
      rays[i].at(components.at(axis)) = stretched(criterion.card(), components.at(axis), share);
    }
  }
  std::vector<double> indices(rays.size());
  criterion.evaluate(rays, indices);
  for (std::size_t i = 0; i < rays.size(); ++i) {
    const Stress& ray = rays[i];
    surface.points.push_back({ray.at(components[0]) / indices[i], ray.at(components[1]) / indices[i],
                              ray.at(components[2]) / indices[i]});
    surface.verdicts.push_back(criterion.judge(ray, 1));
  }
  return surface;
}

std::vector<std::array<double, 2>> envelope_section(const Criterion& criterion, std::size_t first,
                                                    std::size_t second) {
  constexpr int kSteps = 180;
  // Exactly zero at the quarter turns, so that the curve has a point on each axis.
  const auto cosine = [](int step) {
    return step % (kSteps / 2) == kSteps / 4 ? 0 : std::cos(2 * std::numbers::pi * step / kSteps);
  };
  std::vector<std::array<double, 2>> curve;
  for (int step = 0; step <= kSteps; ++step) {
    Stress ray{};
    ray.at(first) = stretched(criterion.card(), first, cosine(step));
    ray.at(second) = stretched(criterion.card(), second, cosine(step + 3 * kSteps / 4));
    const double index = criterion.index(ray);
    curve.push_back({ray.at(first) / index, ray.at(second) / index});
  }
  return curve;
}

Stress off_axis_pull(double angle) { return to_material({1}, raster_axes(kGlobalAxes[2], angle)); }

}  // namespace beadwise
