#include "cases/part_report.hpp"

#include <fmt/core.h>

#include "cases/summaries.hpp"

namespace beadwise {

Report mapping_report(const Toolpath& path, const PrintedPart& part) {
  std::array<double, 2> counts{};
  const std::size_t cells = part.mesh().cell_count();
  for (std::size_t cell = 0; cell < cells; ++cell) {
    counts[0] += part.element(cell).solid_share < 1 ? 1 : 0;
    counts[1] += part.is_extrapolated(cell) ? 1 : 0;
  }
  const auto percent = [&](double count) { return 100 * count / static_cast<double>(cells); };
  return {
      fmt::format("Mapped {} onto {}\n{}{}", count_of(path.beads.size(), "bead"), count_of(cells, "element"),
                  paragraph(fmt::format("Placed with {}. The mesh holds {:.0f}% of the print.",
                                        describe(part.placement()), 100 * std::min(part.overlay(), 1.0))),
                  paragraph(fmt::format("{:.0f}% of the elements are less than solid, and {:.0f}% have beads "
                                        "outside the calibrated range.",
                                        percent(counts[0]), percent(counts[1])))),
      Node::table({{"elements", cells},
                   {"placement", describe(part.placement())},
                   {"overlay", part.overlay()},
                   {"not_solid", counts[0]},
                   {"extrapolated", counts[1]}})};
}

void add_breaking_load(const BreakingFactor& factor, double load, Report& report) {
  if (!std::isfinite(factor.mean)) return;
  const auto text = [](double value) { return format_number(round_down(value, 3)); };
  const auto table = [&](double scale) {
    return Node::table(
        {{"mean", scale * factor.mean}, {"low", scale * factor.low}, {"high", scale * factor.high}});
  };
  report.json.set("breaking_factor", table(1));
  report.json.set("load_N", load);
  if (is_known(load)) report.json.set("breaking_load_N", table(load));
  const std::string in_newtons =
      is_known(load)
          ? fmt::format(" The deck applies {} N, so that is {} N ({} to {} N).", format_number(load),
                        text(factor.mean * load), text(factor.low * load), text(factor.high * load))
          : "";
  const std::string sentence =
      fmt::format("The {} at {} times the load, and in nine prints of ten from {} to {} times.{}",
                  factor.buckles ? "part is predicted to buckle" : "first bead is predicted to break",
                  text(factor.mean), text(factor.low), text(factor.high), in_newtons);
  report.text += "\n" + paragraph(sentence);
  report.verdict += " " + sentence;
}

}  // namespace beadwise
