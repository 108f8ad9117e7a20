#pragma once

#include <Eigen/Core>

#include <array>
#include <cmath>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "core/error.hpp"
#include "mechanics/stress.hpp"

namespace beadwise {

/// A point or a direction. As with any Eigen vector, `Vector3{}` is not zero: write `Vector3::Zero()`.
using Vector3 = Eigen::Vector3d;

/// The material axes 1 (bead), 2 and 3 (build direction) as unit vectors in global coordinates.
using Axes = std::array<Vector3, 3>;
inline const Axes kGlobalAxes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};

/// The nine components of the axes, as a key that can be sorted.
std::array<double, 9> components_of(const Axes& axes);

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

/// Refuses a value of this parameter that is zero or not finite.
void require_direction(const Vector3& direction, const std::string& parameter_name);

/// Refuses a raster without angles, and an angle beyond a full turn, as one in degrees would be.
void require_raster(std::span<const double> angles);

}  // namespace beadwise
