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

/// The contents of a chart, independent of whether it is drawn as SVG, in a `Page`, or written as CSV.
struct Plot {
  std::string title;
  std::string subtitle;
  std::string x_title;
  std::string y_title;
  std::vector<Series> series;
  bool equal_scales = false;  ///< Whether a unit has the same length on both axes.
  bool y_from_zero = false;
  /// A square matrix of values from -1 to 1, with a row and a column for each category. If it is not empty,
  /// it is drawn as a heat map in place of the series.
  Eigen::MatrixXd heat;
  std::vector<std::string> categories;  ///< Labels of the y axis, from the top, in place of numbers.
};

std::string to_svg(const Plot& plot);

/// A row for each point, with the label of its series; or the matrix of a heat map.
std::string to_csv(const Plot& plot);

}  // namespace beadwise
