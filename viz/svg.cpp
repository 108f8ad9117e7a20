#include "viz/svg.hpp"

#include <fmt/core.h>

#include "core/text.hpp"
#include "core/version.hpp"

namespace beadwise {

std::string escape_markup(std::string_view text) {
  std::string escaped;
  for (const char c : one_line(text)) {
    switch (c) {
      case '&':
        escaped += "&amp;";
        break;
      case '<':
        escaped += "&lt;";
        break;
      case '>':
        escaped += "&gt;";
        break;
      case '"':
        escaped += "&quot;";
        break;
      case '\'':
        escaped += "&apos;";
        break;
      default:
        escaped += c;
    }
  }
  return escaped;
}

Svg::Svg(double width, double height, std::string_view title, std::string_view subtitle) {
  element(
      fmt::format(R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" )"
                  R"(font-family="sans-serif" font-size="13" fill="#222">)",
                  width, height));
  element(
      fmt::format("<!-- Written by {} -->\n<title>{}</title>", program_signature(), escape_markup(title)));
  rectangle({0, 0}, {width, height}, "#fff");
  text({16, 24}, title, R"(font-size="16" font-weight="bold")");
  text({16, 43}, subtitle, R"(fill="#555" font-size="12")");
}

void Svg::text(Point at, std::string_view content, std::string_view style) {
  element(fmt::format(R"(<text x="{:.1f}" y="{:.1f}" {}>{}</text>)", at[0], at[1], style,
                      escape_markup(content)));
}

void Svg::line(Point from, Point to, std::string_view style) {
  element(
      fmt::format(R"(<path d="M{:.1f} {:.1f}L{:.1f} {:.1f}" {}/>)", from[0], from[1], to[0], to[1], style));
}

void Svg::rectangle(Point corner, Point size, std::string_view fill) {
  element(fmt::format(R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" fill="{}"/>)", corner[0],
                      corner[1], size[0], size[1], fill));
}

}  // namespace beadwise
