#include "cases/reports/part_report.hpp"

#include <fmt/core.h>

#include "cases/reports/check_report.hpp"
#include "cases/reports/summaries.hpp"

namespace beadwise {
namespace {

Report mapping_report(const MappedPart& mapped) {
  const PrintedPart& part = mapped.part;
  const std::size_t cells = part.mesh().cell_count();
  const auto percent = [&](std::size_t count) {
    return 100 * static_cast<double>(count) / static_cast<double>(cells);
  };
  const std::string healing = mapped.least_healing > 0.99
                                  ? ""
                                  : fmt::format(
                                        " Layers that take longer than the coupons' lower the strengths "
                                        "between layers by up to {:.0f}%.",
                                        100 * (1 - mapped.least_healing));
  const std::string outside = part.main_material().allowable->card().evidence != Evidence::model
                                  ? ""
                                  : fmt::format(", and {:.0f}% have beads outside the calibrated range",
                                                percent(mapped.extrapolated));
  return {fmt::format("Mapped {} onto {}\n{}{}", count_of(mapped.beads, "bead"), count_of(cells, "element"),
                      paragraph(fmt::format("Placed with {}. The mesh holds {:.0f}% of the print.",
                                            describe(part.placement()), 100 * std::min(part.overlay(), 1.0))),
                      paragraph(fmt::format("{:.0f}% of the elements are less than solid{}.{}",
                                            percent(mapped.not_solid), outside, healing))),
          Node::table({{"elements", cells},
                       {"placement", describe(part.placement())},
                       {"overlay", part.overlay()},
                       {"not_solid", mapped.not_solid},
                       {"extrapolated", mapped.extrapolated},
                       {"least_healing", mapped.least_healing}})};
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

}  // namespace

Report unsolved_part_report(const MappedPart& mapped, bool has_loads) {
  Report report = mapping_report(mapped);
  report.text += paragraph(has_loads ? "Nothing is solved or checked."
                                     : "The mesh has no load step, so nothing is checked.") +
                 file_findings_text(mapped.findings);
  report.json.set("findings", findings_node(mapped.findings));
  return report;
}

Report part_report(const MappedPart& mapped, const PartCheck& check) {
  CheckSubject subject = subject_of(
      check.field,
      "That card is of the commonest beads. Each element is checked in each of its bead directions.");
  subject.loads = check.loads;
  subject.length_unit = "mm";
  const Report mapping = mapping_report(mapped);
  Report report = check_report(check.field.card(), subject, check.assessment);
  report.text = mapping.text + "\n" + report.text;
  report.json.set("mapping", mapping.json);
  add_breaking_load(check.breaking, check.load, report);
  return report;
}

}  // namespace beadwise
