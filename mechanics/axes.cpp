#include "mechanics/axes.hpp"

#include <Eigen/Geometry>

#include <algorithm>
#include <cmath>

#include "core/number.hpp"
#include "core/text.hpp"
#include "core/units.hpp"

namespace beadwise {
namespace {

Vector3 unit(const Vector3& v) {
  const double size = std::hypot(v[0], v[1], v[2]);
  return {v[0] / size, v[1] / size, v[2] / size};
}

}  // namespace

std::optional<Axes> axes_through(const Vector3& first, const Vector3& in_plane) {
  const Vector3 normal = unit(first).cross(unit(in_plane));
  // Directions whose angle has a smaller sine than this define no plane.
  constexpr double kParallelSine = 1e-6;
  if (!(normal.norm() > kParallelSine)) return std::nullopt;
  return Axes{unit(first), unit(normal).cross(unit(first)), unit(normal)};
}

std::optional<Axes> axes_of_bead(const Vector3& build, const Vector3& bead) {
  const auto axes = axes_through(build, bead);
  if (!axes) return std::nullopt;
  return Axes{(*axes)[1], (*axes)[2], (*axes)[0]};
}

Axes raster_axes(const Vector3& build, double angle) {
  const auto from_x = axes_of_bead(build, kGlobalAxes[0]);
  return turned(from_x ? *from_x : axes_of_bead(build, kGlobalAxes[1]).value(), 2, angle);
}

Axes turned(const Axes& axes, std::size_t about, double angle) {
  const std::size_t i = (about + 1) % 3;
  const std::size_t j = (about + 2) % 3;
  const double c = std::cos(angle);
  const double s = std::sin(angle);
  Axes result = axes;
  result[i] = c * axes[i] + s * axes[j];
  result[j] = c * axes[j] - s * axes[i];
  return result;
}

Stress to_material(const Stress& global, const Axes& axes) {
  const Axes rows{{{global[0], global[3], global[5]},
                   {global[3], global[1], global[4]},
                   {global[5], global[4], global[2]}}};
  Axes traction;
  for (std::size_t i = 0; i < 3; ++i)
    traction[i] = {rows[0].dot(axes[i]), rows[1].dot(axes[i]), rows[2].dot(axes[i])};
  return {axes[0].dot(traction[0]), axes[1].dot(traction[1]), axes[2].dot(traction[2]),
          axes[0].dot(traction[1]), axes[1].dot(traction[2]), axes[0].dot(traction[2])};
}

Stress to_global(const Stress& material, const Axes& axes) {
  Axes inverse;
  for (int i = 0; i < 3; ++i) inverse[i] = {axes[0][i], axes[1][i], axes[2][i]};
  return to_material(material, inverse);
}

Vector3 parse_direction(std::string_view text, const Position& where) {
  const std::string name = fold(text);
  const std::vector<std::string> parts = split(name, ',');
  Vector3 direction = Vector3::Zero();
  if (parts.size() == 3) {
    for (int k = 0; k < 3; ++k) direction[k] = parse_number(parts[k]).value_or(kMissing);
  } else if (!name.empty() && name.back() >= 'x' && name.back() <= 'z') {
    const std::string sign = name.substr(0, name.size() - 1);
    direction[name.back() - 'x'] = sign == "-" ? -1 : sign == "+" || sign.empty() ? 1 : 0;
  }
  if (!(direction.norm() > 0)) {
    throw InputError(where, quote(text) + " is not a direction",
                     "Write an axis such as z or -y, or a vector such as 0,1,1");
  }
  return unit(direction);
}

std::string describe(const Vector3& direction) {
  std::vector<std::string> parts;
  for (int k = 0; k < 3; ++k) {
    if (std::abs(direction[k]) > 1 - 1e-12) return std::string(direction[k] < 0 ? "-" : "") + "xyz"[k];
    // Adding zero turns -0 into 0.
    parts.push_back(format_number(direction[k] + 0.0, 4));
  }
  return join(parts, ",");
}

std::array<double, 9> components_of(const Axes& axes) {
  std::array<double, 9> components{};
  for (std::size_t i = 0; i < 3; ++i) std::ranges::copy(axes[i], &components[3 * i]);
  return components;
}

void require_direction(const Vector3& direction, const std::string& parameter_name) {
  if (!direction.allFinite() || direction.isZero(0))
    throw ParameterError(parameter_name, "is not a direction", "Give a finite vector that is not zero");
}

void require_raster(std::span<const double> angles) {
  if (angles.empty()) throw ParameterError("raster", "has no angle", "Give an angle for each layer");
  constexpr double kLargestAngle = 7;  // A full turn in radians, rounded up.
  for (const double angle : angles)
    require_within(angle, {-kLargestAngle, kLargestAngle}, Dimension::angle, "raster", {});
}

}  // namespace beadwise
