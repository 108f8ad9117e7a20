#pragma once

#include <cmath>
#include <cstdint>

namespace beadwise {

/// What a bead is for, by the slicer's comments.
enum class Role : std::uint8_t {
  unmarked,  ///< Before the first such comment.
  outer_wall,
  solid,
  infill,     ///< Sparse, unless its lines touch.
  auxiliary,  ///< No part of the part: skirt, brim, support, purge and ironing.
};

/// A straight piece of bead on the bed. Single precision keeps a million of them small.
struct Extrusion {
  float x0, y0, x1, y1;
  float top, height;
  float filament;  ///< Its length, with the flow override.
  float speed;     ///< As commanded, with the speed override.
  float temperature;
  float layer_time;   ///< How long the layer below took; 0 for the first.
  double start, end;  ///< Estimated times since the file began.
  std::uint32_t line, layer;
  Role role;

  [[nodiscard]] double length() const {
    return std::sqrt(double{x1 - x0} * (x1 - x0) + double{y1 - y0} * (y1 - y0));
  }
  /// Of the rectangle that has its height and volume.
  [[nodiscard]] double width(double filament_area) const {
    return filament * filament_area / (length() * height);
  }
};

}  // namespace beadwise
