#pragma once

#include <string>
#include <string_view>

#include "io/node.hpp"
#include "viz/plot.hpp"
#include "viz/scene.hpp"

namespace beadwise {

/// An HTML page in one file, which needs no network. Chart.js draws its plots and three.js its scenes. All
/// text stays text.
class Page {
 public:
  explicit Page(std::string title) : title_(std::move(title)) {}

  void heading(std::string_view text);
  void verdict(std::string_view text, bool alarming);
  void paragraph(std::string_view text);
  /// Of records, which are flat tables with the same keys. Columns that are empty are left out.
  void table(const Node& records);
  /// Plots that follow each other stand side by side.
  void plot(const Plot& plot);
  void scene(const Scene& scene);
  /// Text of fixed width, folded away under its title.
  void listing(std::string_view title, std::string_view text);

  [[nodiscard]] std::string html() const;

 private:
  void figure(std::string_view kind, std::string_view title, std::string_view subtitle,
              const std::string& json);

  std::string title_, body_;
  bool has_plots_ = false, has_scenes_ = false;
};

}  // namespace beadwise
