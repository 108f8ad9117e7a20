#pragma once

#include <array>
#include <string>
#include <string_view>

namespace beadwise {

/// Okabe and Ito's colours, which readers with any common colour blindness tell apart.
inline constexpr std::array<std::string_view, 8> kPalette{"#0072b2", "#e69f00", "#009e73", "#cc79a7",
                                                          "#d55e00", "#56b4e9", "#666666", "#000000"};

/// Escapes text so that XML and HTML do not read it as markup.
std::string escape_markup(std::string_view text);

/// Builds an SVG picture with a title. Coordinates are pixels from the top left.
class Svg {
 public:
  using Point = std::array<double, 2>;

  Svg(double width, double height, std::string_view title, std::string_view subtitle);

  /// `content` is escaped. `style` holds further attributes and is not escaped, so it must never be user
  /// text.
  void text(Point at, std::string_view content, std::string_view style = {});
  void line(Point from, Point to, std::string_view style);
  void rectangle(Point corner, Point size, std::string_view fill);
  /// Appends markup as it is, without escaping.
  void element(std::string_view markup) { body_.append(markup).push_back('\n'); }

  [[nodiscard]] std::string finish() const { return body_ + "</svg>\n"; }

 private:
  std::string body_;
};

}  // namespace beadwise
