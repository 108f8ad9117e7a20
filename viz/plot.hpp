#pragma once

#include <Eigen/Core>

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace beadwise {

struct Series {
  enum class Style : std::uint8_t {
    line,
    dashed,
    points,
    bars,  ///< Horizontal: x is the length, and y the index into the plot's categories.
  };
  std::string label;  ///< Empty for a guide line, which is grey and has no legend entry.
  Style style = Style::line;
  std::vector<std::array<double, 2>> points;  ///< In the units that the axis titles name.
};

/// What a chart shows, apart from how it is drawn.
struct Plot {
  std::string title;
  std::string subtitle;
  std::string x_title;
  std::string y_title;
  std::vector<Series> series;
  bool equal_scales = false;
  bool y_from_zero = false;
  /// A square table of values from -1 to 1 over the categories, drawn in place of series.
  Eigen::MatrixXd heat;
  std::vector<std::string> categories;  ///< Labels of the y axis, from the top, in place of numbers.
};

std::string to_svg(const Plot& plot);

/// A row for each point, with its series.
std::string to_csv(const Plot& plot);

}  // namespace beadwise
