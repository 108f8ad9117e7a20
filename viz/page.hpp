#pragma once

#include <string>
#include <string_view>

#include "io/node.hpp"
#include "viz/plot.hpp"
#include "viz/scene.hpp"

namespace beadwise {

/// A self-contained HTML page, which needs no network. Chart.js draws its plots and three.js its scenes. Each
/// call appends to the page. All text is escaped, so it may come from the user.
class Page {
 public:
  explicit Page(std::string title) : title_(std::move(title)) {}

  void heading(std::string_view text);
  /// A prominent paragraph, styled as a warning if `alarming`.
  void verdict(std::string_view text, bool alarming);
  void paragraph(std::string_view text);
  /// A table with a row for each of `records`, a list of flat tables with the same keys. Empty columns are
  /// left out.
  void table(const Node& records);
  /// Consecutive plots are laid out side by side.
  void plot(const Plot& plot);
  void scene(const Scene& scene);
  /// Preformatted text, collapsed under its title.
  void listing(std::string_view title, std::string_view text);

  [[nodiscard]] std::string html() const;

 private:
  void figure(std::string_view kind, std::string_view title, std::string_view subtitle,
              const std::string& json);

  std::string title_, body_;
  bool has_plots_ = false, has_scenes_ = false;
};

}  // namespace beadwise
