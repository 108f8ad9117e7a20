#include "cases/check_report.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "cases/summaries.hpp"
#include "envelope/outcome.hpp"

namespace beadwise {
namespace {

std::string position_text(const Vector3& at) {
  return fmt::format("{:.4g}, {:.4g}, {:.4g}", at[0], at[1], at[2]);
}

std::string factor_text(double factor) {
  return std::isfinite(factor) ? format_number(round_down(factor, 4)) : "none";
}

Node place_node(const CheckSubject& subject, const LocatedVerdict& located) {
  Node entry = Node::table({{subject.noun, static_cast<double>(subject.label(located.place))},
                            {"load_case", subject.case_names.at(located.result.load_case)}});
  add_verdict(located.result.verdict, entry);
  if (subject.position) entry.set("position", Node::list(subject.position(located.place)));
  return entry;
}

void add_worst_places(const CheckSubject& subject, const CheckTally& tally, Report& report) {
  const bool several = subject.case_names.size() > 1;
  std::vector<std::vector<std::string>> rows{{subject.noun, "reserve", "mode", "governed by"}};
  if (subject.position) rows[0].emplace_back("at");
  if (several) rows[0].emplace_back("load case");
  Node list = Node::list();
  for (const LocatedVerdict& located : tally.worst) {
    const Verdict& verdict = located.result.verdict;
    auto& row =
        rows.emplace_back(std::vector{std::to_string(subject.label(located.place)), reserve_text(verdict),
                                      mode_text(verdict), governing_text(verdict)});
    if (subject.position) row.push_back(position_text(subject.position(located.place)));
    if (several) row.push_back(subject.case_names.at(located.result.load_case));
    list.push(place_node(subject, located));
    if (subject.shown != nullptr) subject.shown->push_back(verdict);
  }
  report.text += "\n" + align_columns(rows);
  report.json.set("worst", list);
}

/// A row for each load case of a mesh, and the largest displacement of all.
void add_load_cases(const CheckSubject& subject, Report& report) {
  constexpr std::size_t kMostShown = 20;
  const auto text = [](double value) { return is_known(value) ? format_number(value) : ""; };
  std::vector<std::vector<std::string>> rows{
      {"load case", "strength reserve", "buckling factor", "displacement"}};
  if (!subject.loads.empty()) rows[0].emplace_back("load [N]");
  Node list = Node::list();
  double largest = kMissing;
  for (std::size_t i = 0; i < subject.case_names.size(); ++i) {
    const CaseSummary& summary = subject.field->cases()[i];
    const Buckling::Case* buckling = subject.buckling.find(subject.case_names[i]);
    const double factor = buckling == nullptr ? kMissing : buckling->factor;
    const double load = subject.loads.empty() ? kMissing : subject.loads[i];
    largest = std::fmax(largest, summary.largest_displacement);
    list.push(Node::table({{"name", subject.case_names[i]},
                           {"strength_reserve_factor", 1 / summary.failure_index},
                           {"buckling_factor", factor},
                           {"largest_displacement", summary.largest_displacement},
                           {"load_N", load}}));
    if (i >= kMostShown) continue;
    rows.push_back({one_line(subject.case_names[i]), factor_text(1 / summary.failure_index),
                    is_known(factor) ? factor_text(factor) : "", text(summary.largest_displacement)});
    if (!subject.loads.empty()) rows.back().push_back(text(load));
  }
  if (is_known(largest))
    report.text +=
        paragraph(fmt::format("The largest displacement is {} {}.", text(largest), subject.length_unit));
  if (rows.size() > 2) report.text += "\n" + align_columns(rows);
  report.json.set("largest_displacement", largest);
  report.json.set("cases", list);
}

std::string headline(const Card& card, const CheckSubject& subject, const CheckTally& tally,
                     const Outcome& outcome) {
  const Verdict& worst = tally.worst.at(0).result.verdict;
  if (!outcome.doubts.empty()) {
    return fmt::format(
        "{}: {}. The numbers as they stand give a reserve factor of {}, and the true one may be far lower.",
        outcome.kind == Outcome::Kind::fails ? "FAILS" : "NOT SHOWN to hold",
        join(outcome.doubts, ". Also, "), factor_text(outcome.reserve_factor));
  }
  constexpr std::array kWords{"Holds", "Holds where checked", "NOT SHOWN to hold", "FAILS"};
  const std::string start =
      fmt::format("{}: the lowest reserve factor is {}. At that multiple of the load it",
                  kWords.at(static_cast<std::size_t>(outcome.kind)), factor_text(outcome.reserve_factor));
  if (outcome.buckles_first)
    return fmt::format("{} buckles, in {}. Its strength alone would give {}.", start,
                       one_line(subject.buckling.lowest().name), reserve_text(worst));
  return fmt::format("{} reaches its {}, in mode \"{}\". {} of {} are at or beyond them.{}", start,
                     describe(card.basis), mode_text(worst), tally.failing,
                     count_of(tally.checked, subject.noun),
                     worst.provenance == Provenance::assumed
                         ? " An assumed value governs. " + test_that_replaces(worst.governing)
                         : "");
}

std::string support_sentence(const CheckSubject& subject) {
  const LocatedVerdict& elsewhere = subject.field->worst_elsewhere();
  const Verdict& verdict = elsewhere.result.verdict;
  return "The worst place is at the edge of a support or at a load on nodes, where the stress depends on the "
         "mesh." +
         (verdict.index == 0
              ? ""
              : fmt::format(
                    " The worst place elsewhere has a reserve factor of {}, in mode \"{}\": {} {}, at {}.",
                    reserve_text(verdict), mode_text(verdict), subject.noun, subject.label(elsewhere.place),
                    position_text(subject.position(elsewhere.place))));
}

std::string mesh_sentence(double error) {
  if (!is_known(error)) return "These stresses do not show how far the mesh may be off.";
  return error < 0.01 ? "The mesh understates the peak stress by an estimated 1% or less."
                      : fmt::format("The mesh may understate the peak stress by up to {:.0f}%.", 100 * error);
}

/// Only where it differs notably from the reserve factor, or decides the verdict.
std::string assured_sentence(const Outcome& outcome, const Buckling& buckling, bool falls_short) {
  const bool matters = falls_short || outcome.kind == Outcome::Kind::not_shown ||
                       outcome.assured_reserve < 0.9 * outcome.reserve_factor;
  if (!matters || outcome.kind == Outcome::Kind::fails || !outcome.doubts.empty() ||
      outcome.assured_reserve > 0.9999 * outcome.reserve_factor)
    return "";
  return fmt::format("After the error of the mesh{}, a reserve factor of {} is assured.",
                     buckling.cases.empty() ? "" : " and the growth of bending near buckling",
                     factor_text(outcome.assured_reserve));
}

std::string buckling_sentence(const Buckling& buckling, const Outcome& outcome) {
  if (buckling.cases.empty()) return "Buckling was not checked.";
  if (outcome.buckles_first) return "";
  const double factor = buckling.lowest().factor;
  return std::isfinite(factor) ? fmt::format("It buckles at {} times the load.", factor_text(factor))
                               : "It does not buckle under this load.";
}

}  // namespace

void CheckTally::consider(const Entry& entry) {
  const auto index_of = [](const Entry& own) { return own.result.verdict.index; };
  if (worst.size() == kMostListed && index_of(entry) <= index_of(worst.back())) return;
  if (lists_each_index_once && std::ranges::count(worst, index_of(entry), index_of) > 0) return;
  worst.insert(std::ranges::upper_bound(worst, index_of(entry), std::greater(), index_of), entry);
  worst.resize(std::min(worst.size(), kMostListed));
}

void CheckTally::add(const PlaceVerdict& result, std::size_t place, bool in_every_case) {
  checked += is_known(result.verdict.index) ? 1 : 0;
  unchecked += in_every_case ? 0 : 1;
  failing += result.verdict.index >= 1 ? 1 : 0;
  if (is_known(result.verdict.index)) consider({result, place});
}

void CheckTally::merge(const CheckTally& other) {
  checked += other.checked;
  unchecked += other.unchecked;
  failing += other.failing;
  for (const Entry& entry : other.worst) consider(entry);
}

Report check_report(const Card& card, const CheckSubject& subject, const CheckTally& tally,
                    double least_reserve) {
  const Verdict& worst = tally.worst.at(0).result.verdict;
  const FieldCheck* field = subject.field;
  const double mesh_error = field != nullptr ? field->mesh_error() : kMissing;
  const bool at_support = field != nullptr && field->is_worst_near_support();
  const Outcome outcome =
      outcome_of(worst, mesh_error, subject.buckling, tally.unchecked > 0, subject.findings);
  Report report{fmt::format("Checked {} in {} by {} against {}{}\n", count_of(tally.checked, subject.noun),
                            count_of(subject.case_names.size(), "load case"), subject.criterion,
                            card_heading(card), paragraph(subject.axes))};
  report.exit_status = is_known(least_reserve) && !outcome.meets(least_reserve) ? 1 : 0;
  report.alarming = outcome.kind != Outcome::Kind::holds || report.exit_status != 0;
  std::vector<std::string> sentences{
      report.exit_status == 0 ? ""
                              : fmt::format("The required reserve factor of {} is not shown everywhere.",
                                            format_number(least_reserve)),
      headline(card, subject, tally, outcome),
      at_support ? support_sentence(subject) : "",
      field != nullptr && outcome.doubts.empty() ? mesh_sentence(mesh_error) : "",
      buckling_sentence(subject.buckling, outcome),
      assured_sentence(outcome, subject.buckling, report.exit_status != 0),
      "This verdict is for a short load at room temperature."};
  std::erase(sentences, "");
  report.verdict = join(sentences, " ");
  for (const std::string& sentence : sentences) report.text += paragraph(sentence);
  if (tally.unchecked > 0)
    report.text += paragraph(fmt::format("NOT CHECKED: {} without a stress in some or all load cases.",
                                         count_of(tally.unchecked, subject.noun)));

  report.json = Node::table({{"verdict", name_in(kOutcomes, outcome.kind)},
                             {"criterion", subject.criterion},
                             {"basis", name_in(kBases, card.basis)},
                             {"checked", tally.checked},
                             {"unchecked", tally.unchecked},
                             {"failing", tally.failing},
                             {"load_cases", Node::list(subject.case_names)},
                             {"complete", outcome.is_complete}});
  add_verdict(outcome.buckles_first ? Verdict{1 / outcome.reserve_factor} : worst, report.json);
  if (outcome.buckles_first) report.json.set("mode", "buckling");
  report.json.set("strength_reserve_factor", worst.reserve());
  report.json.set("assured_reserve_factor", outcome.doubts.empty() ? outcome.assured_reserve : kMissing);
  report.json.set("buckling_checked", !subject.buckling.cases.empty());
  report.json.set("buckling_factor", subject.buckling.lowest().factor);
  report.json.set("mesh_error", mesh_error);
  report.json.set("at_support", at_support);
  if (at_support && field->worst_elsewhere().result.verdict.index > 0)
    report.json.set("worst_elsewhere", place_node(subject, field->worst_elsewhere()));
  if (field != nullptr) add_load_cases(subject, report);
  add_worst_places(subject, tally, report);
  // The verdict has said those that void it.
  std::vector<Finding> others = subject.findings;
  std::erase_if(others, [](const Finding& finding) { return finding.voids_verdict; });
  report.text += findings_text(others);
  report.json.set("findings", findings_node(subject.findings));
  return report;
}

Parameter least_reserve_parameter() {
  return Parameter::quantity("min_reserve", Dimension::ratio, {0, 1e6},
                             "exit with status 1 below this reserve factor");
}

CheckTally tally_of(const FieldCheck& check, const std::string& source) {
  CheckTally tally;
  tally.lists_each_index_once = !check.at_points();
  for (std::size_t place = 0; place < check.places().size(); ++place)
    tally.add(check.places()[place], place, check.places()[place].cases_covered == check.case_names().size());
  if (tally.checked == 0)
    throw InputError({source}, "no element has stresses at all its nodes",
                     "Write the results for the whole part");
  return tally;
}

Report field_report(const FieldCheck& check, CheckSubject subject, const CheckTally& tally,
                    double least_reserve) {
  subject.field = &check;
  subject.noun = check.place_noun();
  subject.case_names = check.case_names();
  subject.label = [&](std::size_t place) { return check.label(place); };
  subject.position = [&](std::size_t place) { return check.position(place); };
  return check_report(check.card(), subject, tally, least_reserve);
}

}  // namespace beadwise
