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

/// The nine components of the axes, for use as the key of a sorted map.
std::array<double, 9> components_of(const Axes& axes);

/// Right-handed axes with axis 1 along `first`, and `in_plane` in the 1-2 plane. Neither vector need have
/// unit length. Empty if the two are parallel or zero.
std::optional<Axes> axes_through(const Vector3& first, const Vector3& in_plane);
/// Axis 3 along `build`, and axis 1 along the projection of `bead` onto the layer. Empty if the two are
/// parallel or zero.
std::optional<Axes> axes_of_bead(const Vector3& build, const Vector3& bead);

/// The material axes of a layer whose raster lies at `angle` radians, anticlockwise about the build
/// direction. Angle 0 is the global x axis projected onto the layer, or y for a build along x. `build` must
/// not be zero.
Axes raster_axes(const Vector3& build, double angle);

/// The axes rotated anticlockwise by `angle` radians about one of themselves: `about` is 0, 1 or 2.
Axes turned(const Axes& axes, std::size_t about, double angle);

/// Transform a stress between the global axes and the given material axes.
Stress to_material(const Stress& global, const Axes& axes);
Stress to_global(const Stress& material, const Axes& axes);

/// Reads a direction such as "z", "-y" or "0,1,1", and returns it as a unit vector.
Vector3 parse_direction(std::string_view text, const Position& where);
/// Writes a unit vector in the form that `parse_direction` reads.
std::string describe(const Vector3& direction);

/// Throws a `ParameterError` for `parameter_name` if the direction is zero or not finite.
void require_direction(const Vector3& direction, const std::string& parameter_name);

/// Throws a `ParameterError` if there is no angle, or if one is well beyond a full turn, which suggests
/// degrees in place of radians.
void require_raster(std::span<const double> angles);

}  // namespace beadwise
