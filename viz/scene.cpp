#include "viz/scene.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/units.hpp"
#include "viz/svg.hpp"

namespace beadwise {
namespace {

constexpr double kWidth = 680;
constexpr double kHeight = 540;

/// A point's coordinates to the right, upward and toward the eye, in a view from the +x +y +z side.
Scene::Point to_view(const Scene::Point& p) {
  constexpr double kTurn = 35 * kDegree;
  constexpr double kTilt = 25 * kDegree;
  const double near = p[0] * std::cos(kTurn) + p[1] * std::sin(kTurn);
  return {p[1] * std::cos(kTurn) - p[0] * std::sin(kTurn), p[2] * std::cos(kTilt) - near * std::sin(kTilt),
          p[2] * std::sin(kTilt) + near * std::cos(kTilt)};
}

/// An orthographic projection to pixels that fits the scene into the picture, with margins for its labels.
class Camera {
 public:
  explicit Camera(const Scene& scene) {
    std::array<Range, 2> box{{{HUGE_VAL, -HUGE_VAL}, {HUGE_VAL, -HUGE_VAL}}};
    const auto include = [&](const Scene::Point& point) {
      const Scene::Point seen = to_view(point);
      for (std::size_t k = 0; k < 2; ++k)
        box.at(k) = {std::min(box.at(k).low, seen.at(k)), std::max(box.at(k).high, seen.at(k))};
    };
    for (const auto& facet : scene.facets) std::ranges::for_each(facet.corners, include);
    for (const auto& pointer : scene.pointers) include(pointer.end);
    centre_ = {(box[0].low + box[0].high) / 2, (box[1].low + box[1].high) / 2};
    scale_ =
        std::min((kWidth - 170) / (box[0].high - box[0].low), (kHeight - 140) / (box[1].high - box[1].low));
  }

  [[nodiscard]] Svg::Point operator()(const Scene::Point& point) const {
    const Scene::Point seen = to_view(point);
    return {kWidth / 2 + scale_ * (seen[0] - centre_[0]), kHeight / 2 + 36 - scale_ * (seen[1] - centre_[1])};
  }

 private:
  Svg::Point centre_{};
  double scale_ = 1;
};

/// How brightly a facet is lit, from 0.6 to 1, by a light at the viewer's upper left. Negative if the facet
/// is not to be drawn, as it faces away or has no area.
double brightness(const Scene::Facet& facet, bool two_sided) {
  const Scene::Point a = to_view(facet.corners[0]);
  const Scene::Point b = to_view(facet.corners[1]);
  const Scene::Point c = to_view(facet.corners[2]);
  const Scene::Point u{b[0] - a[0], b[1] - a[1], b[2] - a[2]};
  const Scene::Point v{c[0] - a[0], c[1] - a[1], c[2] - a[2]};
  const Scene::Point normal{u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]};
  if (!(normal[2] > 0) && !(two_sided && normal[2] < 0)) return -1;
  const double lit =
      (-0.35 * normal[0] + 0.55 * normal[1] + 0.76 * normal[2]) / std::hypot(normal[0], normal[1], normal[2]);
  return 0.6 + 0.4 * std::max(normal[2] > 0 ? lit : -lit, 0.0);
}

std::string shaded(const std::string& colour, double light) {
  const unsigned long rgb = std::stoul(colour.substr(1), nullptr, 16);
  const auto channel = [&](unsigned shift) {
    return static_cast<int>(light * static_cast<double>(rgb >> shift & 0xFFU));
  };
  return fmt::format("#{:02x}{:02x}{:02x}", channel(16), channel(8), channel(0));
}

}  // namespace

std::string to_svg(const Scene& scene) {
  Svg svg(kWidth, kHeight, scene.title, scene.subtitle);
  double left = 16;
  for (const Scene::Key& key : scene.legend) {
    if (key.label.empty()) continue;
    svg.rectangle({left, 56}, {12, 12}, key.colour);
    svg.text({left + 16, 66}, key.label);
    left += 30 + 7.2 * static_cast<double>(key.label.size());
  }
  const Camera camera(scene);
  // The painter's algorithm: facets are drawn from back to front.
  std::vector<std::pair<double, const Scene::Facet*>> by_depth;
  for (const Scene::Facet& facet : scene.facets) {
    double depth = 0;
    for (const Scene::Point& corner : facet.corners)
      depth += to_view(corner)[2] / static_cast<double>(facet.corners.size());
    if (brightness(facet, scene.two_sided) > 0) by_depth.emplace_back(depth, &facet);
  }
  std::ranges::sort(by_depth);
  svg.element(R"(<g stroke="currentColor" fill="currentColor" stroke-width="0.6" stroke-linejoin="round">)");
  for (const auto& [depth, facet] : by_depth) {
    std::string path;
    for (const Scene::Point& corner : facet->corners) {
      path += fmt::format("{}{:.1f} {:.1f}", path.empty() ? 'M' : 'L', camera(corner)[0], camera(corner)[1]);
    }
    svg.element(fmt::format(R"(<path d="{}Z" color="{}"/>)", path,
                            shaded(scene.legend.at(facet->colour).colour, brightness(*facet, true))));
  }
  svg.element("</g>");
  for (const Scene::Pointer& pointer : scene.pointers) {
    const Svg::Point start = camera(pointer.start);
    const Svg::Point end = camera(pointer.end);
    svg.line(start, end, R"(stroke="#222" stroke-width="1.4")");
    svg.element(fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="3"/>)", start[0], start[1]));
    svg.text({end[0], end[1] + (end[1] > start[1] ? 16 : -7)}, pointer.label, R"(text-anchor="middle")");
  }
  return svg.finish();
}

}  // namespace beadwise
