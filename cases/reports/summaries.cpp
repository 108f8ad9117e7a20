#include "cases/reports/summaries.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "envelope/check/next_test.hpp"
#include "materials/evidence.hpp"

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
  std::string text = fmt::format("{}: {}\n", one_line(card.name), describe_basis(card));
  text += paragraph(describe_evidence(card));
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

std::string coupons_for(Property strength) {
  // In the order of `kStrengths`.
  constexpr std::array kCoupons{
      "tensile coupons along the beads",  "compression coupons along the beads",
      "tensile coupons across the beads", "compression coupons across the beads",
      "upright tensile coupons",          "upright compression coupons",
      "shear coupons printed flat",       "shear coupons between layers, across the beads",
      "shear coupons between layers"};
  return kCoupons.at(static_cast<std::size_t>(strength));
}

std::string advise_test(const Card& card, std::span<const Verdict> critical, Node& json) {
  const std::optional<NextTest> test = most_useful_test(card, critical);
  json.set("next_test", Node());
  if (!test) return "";
  const std::string_view name = describe(test->strength).name;
  json.set("next_test",
           Node::table({{"strength", name}, {"coupons", coupons_for(test->strength)}, {"gain", test->gain}}));
  return fmt::format(
      "The most useful test is of {}: {} {} would raise {} by about {:.0f}%, if they confirm the estimate of "
      "{}.",
      name, kCouponsPerTest, coupons_for(test->strength),
      critical.empty() ? "its value in the card" : "the reserve factor for strength", 100 * (test->gain - 1),
      format_quantity(card.entry(test->strength).statistics.estimate, Dimension::stress, 3));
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
