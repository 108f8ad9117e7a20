#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <vector>

namespace beadwise {

/// A three-dimensional picture of coloured facets, with z upward. `to_svg` draws it from a fixed viewpoint,
/// without OpenGL or a display. A `Page` shows it in an interactive viewer.
struct Scene {
  using Point = std::array<double, 3>;
  struct Facet {
    std::vector<Point> corners;  ///< Anticlockwise from outside.
    std::size_t colour;          ///< An index into `legend`.
  };
  /// An entry of the legend. One with an empty label is not listed.
  struct Key {
    std::string label;
    std::string colour;  ///< "#rrggbb".
  };
  /// A line with a label at its end.
  struct Pointer {
    Point start;
    Point end;
    std::string label;
  };

  /// A dot, which only the interactive viewer draws.
  struct Mark {
    Point at;
    std::size_t colour;  ///< An index into `legend`.
  };

  std::string title;
  std::string subtitle;
  std::vector<Facet> facets;
  std::vector<Key> legend;
  std::vector<Pointer> pointers;
  bool two_sided = false;  ///< Whether facets that face away are drawn too.
  std::vector<Mark> marks;
  /// If there are titles, the interactive viewer draws axes with scales through the origin, in place of the
  /// pointers.
  std::vector<std::string> axis_titles;
  double unit = 1;  ///< The interactive viewer divides the coordinates of facets and marks by this.
};

std::string to_svg(const Scene& scene);

}  // namespace beadwise
