#include "cases/reports/summaries.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace beadwise {

std::string findings_text(const std::vector<Finding>& findings, std::string_view where_all) {
  constexpr std::size_t kMostShown = 25;
  std::string text;
  for (std::size_t i = 0; i < std::min(findings.size(), kMostShown); ++i) {
    const Finding& finding = findings[i];
    text +=
        fmt::format("  {}{}\n", finding.where.line > 0 ? fmt::format("line {}: ", finding.where.line) : "",
                    one_line(finding.message));
  }
  if (findings.size() > kMostShown)
    text += fmt::format("  and {} more; {}\n", findings.size() - kMostShown, where_all);
  return text;
}

std::string file_findings_text(std::vector<Finding> findings) {
  for (Finding& finding : findings) finding = {{}, finding.text()};
  return findings_text(findings);
}

std::string card_heading(const Card& card) {
  std::string text = fmt::format("{}: {}\n", one_line(card.name), describe(card.basis));
  for (const std::string& note : card.notes) text += paragraph(note);
  if (card.recipe == Recipe::study) {
    text +=
        paragraph("UNSAFE: the study's recipe overstates shear and biaxial strength. Do not design with it.");
  }
  return text;
}

std::string factor_text(double factor) {
  return std::isfinite(factor) ? format_number(round_down(factor, 4)) : "none";
}

std::string reserve_text(const Verdict& verdict) { return format_number(round_down(verdict.reserve(), 4)); }

std::string mode_text(const Verdict& verdict) {
  return std::string(kModeNames.at(static_cast<std::size_t>(verdict.mode)));
}

std::string governing_text(const Verdict& verdict) {
  if (verdict.mode == Mode::none) return "";
  return fmt::format("{} ({})", describe(verdict.governing).name, name_in(kProvenances, verdict.provenance));
}

void add_verdict(const Verdict& verdict, Node& table) {
  table.set("failure_index", verdict.index);
  table.set("reserve_factor", verdict.reserve());
  table.set("mode", mode_text(verdict));
  table.set("governed_by", verdict.mode == Mode::none ? Node() : describe(verdict.governing).name);
  table.set("assumed", verdict.provenance == Provenance::assumed);
}

std::string test_that_replaces(Property strength) {
  using enum Property;
  const std::string_view test = strength == Zt                     ? "An upright coupon"
                                : strength == Xt || strength == Yt ? "A tensile coupon"
                                : strength < S12                   ? "A compression test"
                                                                   : "A torsion or shear test";
  return fmt::format("{} would replace the assumed {}.", test, describe(strength).name);
}

std::string displaced_text(const OutputChanges& changes) {
  std::string text;
  for (const std::string& backup : changes.backups)
    text += fmt::format("Kept as {}: it was in the way, and is not as beadwise wrote it\n", one_line(backup));
  if (!changes.removed.empty())
    text += fmt::format("Removed {} of earlier results, such as {}\n",
                        count_of(changes.removed.size(), "file"), one_line(changes.removed.front()));
  return text;
}

std::string paragraph(std::string_view text) {
  constexpr std::size_t kWidth = 100;
  std::string result;
  for (const std::string& line : wrap(one_line(text), kWidth)) result += "  " + line + "\n";
  return result;
}

std::string raster_text(std::span<const double> angles) {
  std::vector<std::string> pieces;
  for (const double angle : angles) pieces.push_back(format_quantity(angle, Dimension::angle));
  return join(pieces, "/");
}

}  // namespace beadwise
