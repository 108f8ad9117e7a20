#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <vector>

namespace beadwise {

/// Coloured facets in space, with z upward. They are drawn without OpenGL, so no display is needed.
struct Scene {
  using Point = std::array<double, 3>;
  struct Facet {
    std::vector<Point> corners;  ///< Anticlockwise from outside.
    std::size_t colour;          ///< An index into `legend`.
  };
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

  /// A dot, for a viewer that turns the scene.
  struct Mark {
    Point at;
    std::size_t colour;
  };

  std::string title;
  std::string subtitle;
  std::vector<Facet> facets;
  std::vector<Key> legend;
  std::vector<Pointer> pointers;
  bool two_sided = false;  ///< Whether facets that face away are drawn too.
  std::vector<Mark> marks;
  std::vector<std::string>
      axis_titles;  ///< Such a viewer draws scaled axes through the origin, in place of the pointers.
  double unit = 1;  ///< Of those scales.
};

std::string to_svg(const Scene& scene);

}  // namespace beadwise
