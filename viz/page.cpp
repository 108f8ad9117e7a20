#include "viz/page.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <fmt/core.h>

#include "core/choice.hpp"
#include "core/version.hpp"
#include "io/json_text.hpp"
#include "io/tables/records.hpp"
#include "viz/svg.hpp"

namespace beadwise {
namespace {

/// The text of a script or style sheet that the build embeds. `name` must be one of them.
std::string_view asset(std::string_view name) {
  static const std::vector<Choice<std::string_view>> assets{
#include "page_assets.inc"
  };
  return std::ranges::find(assets, name, &Choice<std::string_view>::name)->value;
}

std::string scripts(std::initializer_list<std::string_view> names) {
  std::string text;
  for (const std::string_view name : names)
    text.append("<script>").append(asset(name)).append("\n</script>\n");
  return text;
}

/// Appends the coordinates over `unit`, each followed by a comma.
void append_point(const Scene::Point& point, double unit, std::string& json) {
  for (const double coordinate : point) {
    append_number(json, coordinate / unit, 5);
    json += ',';
  }
}

}  // namespace

void Page::heading(std::string_view text) { body_ += fmt::format("<h2>{}</h2>\n", escape_markup(text)); }

void Page::verdict(std::string_view text, bool alarming) {
  body_ += fmt::format("<p class=\"verdict{}\">{}</p>\n", alarming ? " alarming" : "", escape_markup(text));
}

void Page::paragraph(std::string_view text) { body_ += fmt::format("<p>{}</p>\n", escape_markup(text)); }

void Page::table(const Node& records) {
  const std::vector<std::vector<std::string>> rows = record_cells(records.items());
  if (rows.empty()) return;
  body_ += "<table>\n";
  for (const auto& row : rows) {
    const bool head = &row == rows.data();
    body_ += head ? "<thead><tr>" : "<tr>";
    for (const std::string& cell : row) {
      const bool marked = cell == "measured" || cell == "predicted" || cell == "assumed";
      body_ += fmt::format("<{0}{1}>{2}</{0}>", head ? "th" : "td", marked ? " class=" + cell : "",
                           escape_markup(cell));
    }
    body_ += head ? "</tr></thead>\n" : "</tr>\n";
  }
  body_ += "</table>\n";
}

void Page::listing(std::string_view title, std::string_view text) {
  body_ += fmt::format("<details><summary>{}</summary><pre>", escape_markup(title));
  for (std::size_t end = 0; !text.empty(); text.remove_prefix(std::min(end + 1, text.size())))
    body_ += escape_markup(text.substr(0, end = std::min(text.find('\n'), text.size()))) + "\n";
  body_ += "</pre></details>\n";
}

/// Adds a figure, which the page's scripts draw from `json`. Escaping "<" keeps the data from ending its
/// element.
void Page::figure(std::string_view kind, std::string_view title, std::string_view subtitle,
                  const std::string& json) {
  body_ += fmt::format(
      "<figure class=\"{}\"><figcaption><b>{}</b><br>{}</figcaption><div></div>"
      "<script type=\"application/json\">{}</script></figure>",
      kind, escape_markup(title), escape_markup(subtitle), boost::replace_all_copy(json, "<", "\\u003c"));
}

void Page::plot(const Plot& plot) {
  constexpr std::array kStyles{"line", "dashed", "points", "bars"};
  // Longer series are thinned to this chosen size, to keep the page small and responsive.
  constexpr std::size_t kMostPoints = 5000;
  Node json = Node::table({{"x", plot.x_title},
                           {"y", plot.y_title},
                           {"equal", plot.equal_scales},
                           {"from_zero", plot.y_from_zero},
                           {"categories", Node::list(plot.categories)},
                           {"palette", Node::list(kPalette)}});
  Node& all = json.set("series", Node::list());
  for (const Series& series : plot.series) {
    Node points = Node::list();
    for (std::size_t i = 0; i < series.points.size(); i += 1 + series.points.size() / kMostPoints)
      points.push(
          Node::list(std::array{round_down(series.points[i][0], 5), round_down(series.points[i][1], 5)}));
    all.push(Node::table({{"label", series.label},
                          {"style", kStyles.at(static_cast<std::size_t>(series.style))},
                          {"points", points}}));
  }
  figure("plot", plot.title, plot.subtitle, to_json_line(json));
  has_plots_ = true;
}

void Page::scene(const Scene& scene) {
  Node legend = Node::list();
  for (const Scene::Key& key : scene.legend)
    legend.push(Node::table({{"label", key.label}, {"colour", key.colour}}));
  Node labels = Node::list();
  for (const Scene::Pointer& pointer :
       scene.axis_titles.empty() ? scene.pointers : std::vector<Scene::Pointer>())
    labels.push(Node::table({{"at", Node::list(pointer.start)}, {"text", pointer.label}}));
  // `numbers[0]` lists nine coordinates and a colour for each triangle, and `numbers[1]` three coordinates
  // and a colour for each mark.
  std::array<std::string, 2> numbers;
  for (const Scene::Facet& facet : scene.facets) {
    for (std::size_t i = 2; i < facet.corners.size(); ++i) {
      for (const std::size_t corner : {std::size_t{0}, i - 1, i})
        append_point(facet.corners[corner], scene.unit, numbers[0]);
      numbers[0].append(std::to_string(facet.colour)).push_back(',');
    }
  }
  for (const Scene::Mark& mark : scene.marks) {
    append_point(mark.at, scene.unit, numbers[1]);
    numbers[1].append(std::to_string(mark.colour)).push_back(',');
  }
  // Remove the trailing commas.
  for (std::string& list : numbers) list.resize(std::max<std::size_t>(list.size(), 1) - 1);
  figure("scene", scene.title, scene.subtitle,
         fmt::format(R"({{"legend":{},"labels":{},"axes":{},"triangles":[{}],"marks":[{}]}})",
                     to_json_line(legend), to_json_line(labels), to_json_line(Node::list(scene.axis_titles)),
                     numbers[0], numbers[1]));
  has_scenes_ = true;
}

std::string Page::html() const {
  return fmt::format(
      R"(<!DOCTYPE html>
<!-- Written by {0}. It embeds Chart.js and three.js, each under the MIT licence. -->
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,"><title>{1}</title><style>{2}</style></head>
<body><h1>{1}</h1>
{3}
{4}{5}</body></html>
)",
      program_signature(), escape_markup(title_), asset("page"), body_,
      has_plots_ ? scripts({"chart", "plots"}) : "",
      has_scenes_ ? scripts({"three", "OrbitControls", "Projector", "SVGRenderer", "scenes"}) : "");
}

}  // namespace beadwise
