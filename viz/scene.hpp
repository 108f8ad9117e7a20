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

  std::string title;
  std::string subtitle;
  std::vector<Facet> facets;
  std::vector<Key> legend;
  std::vector<Pointer> pointers;
  bool two_sided = false;  ///< Whether facets that face away are drawn too.
};

std::string to_svg(const Scene& scene);

}  // namespace beadwise
