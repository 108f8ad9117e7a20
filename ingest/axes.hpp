#pragma once

#include <array>
#include <cmath>
#include <optional>
#include <string>
#include <string_view>

#include "core/error.hpp"
#include "ingest/stress.hpp"

namespace beadwise {

using Vector3 = std::array<double, 3>;

inline Vector3 operator+(const Vector3& a, const Vector3& b) {
  return {a[0] + b[0], a[1] + b[1], a[2] + b[2]};
}
inline Vector3 operator-(const Vector3& a, const Vector3& b) {
  return {a[0] - b[0], a[1] - b[1], a[2] - b[2]};
}
inline Vector3 operator*(const Vector3& v, double factor) {
  return {v[0] * factor, v[1] * factor, v[2] * factor};
}
inline double dot(const Vector3& a, const Vector3& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }
inline Vector3 cross(const Vector3& a, const Vector3& b) {
  return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}
inline double length(const Vector3& v) { return std::sqrt(dot(v, v)); }

/// The material axes 1 (bead), 2 and 3 (build direction) as unit vectors in global coordinates.
using Axes = std::array<Vector3, 3>;
inline constexpr Axes kGlobalAxes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};

/// Axis 1 along `first`, and `in_plane` in the 1-2 plane. Empty if the two are parallel or zero.
std::optional<Axes> axes_through(const Vector3& first, const Vector3& in_plane);
/// Axis 3 along `build`, and axis 1 along the part of `bead` that lies in the layer.
std::optional<Axes> axes_of_bead(const Vector3& build, const Vector3& bead);

/// Raster 0 is the global x axis as seen in the layer, or y for a build along x. The angle turns
/// anticlockwise about the build direction.
Axes raster_axes(const Vector3& build, double angle);

/// The axes turned anticlockwise about their own axis `about`, counted from 0.
Axes turned(const Axes& axes, std::size_t about, double angle);

Stress to_material(const Stress& global, const Axes& axes);
Stress to_global(const Stress& material, const Axes& axes);

/// "z", "-y", or three numbers between commas.
Vector3 parse_direction(std::string_view text, const Position& where);
std::string describe(const Vector3& direction);

}  // namespace beadwise
