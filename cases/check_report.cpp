#include "cases/check_report.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "cases/summaries.hpp"

namespace beadwise {
namespace {

std::string worst_places(const CheckSubject& subject, const CheckTally& tally, Node& list) {
  const bool several = subject.case_names.size() > 1;
  std::vector<std::vector<std::string>> rows{{subject.noun, "reserve", "mode", "governed by"}};
  if (subject.position) rows[0].emplace_back("at");
  if (several) rows[0].emplace_back("load case");
  for (const auto& [result, place] : tally.worst) {
    const Verdict& verdict = result.verdict;
    const std::string& load_case = subject.case_names.at(result.load_case);
    auto& row = rows.emplace_back(std::vector{std::to_string(subject.label(place)), reserve_text(verdict),
                                              mode_text(verdict), governing_text(verdict)});
    Node entry =
        Node::table({{subject.noun, static_cast<double>(subject.label(place))}, {"load_case", load_case}});
    add_verdict(verdict, entry);
    if (subject.position) {
      const Vector3 at = subject.position(place);
      row.push_back(fmt::format("{:.4g}, {:.4g}, {:.4g}", at[0], at[1], at[2]));
      entry.set("position", Node::list(at));
    }
    if (several) row.push_back(load_case);
    list.push(entry);
  }
  return align_columns(rows);
}

}  // namespace

void CheckTally::consider(const Entry& entry) {
  const auto index_of = [](const Entry& own) { return own.result.verdict.index; };
  if (worst.size() == kMostListed && index_of(entry) <= index_of(worst.back())) return;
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
  const bool has_gap = tally.unchecked > 0 || std::ranges::any_of(subject.findings, &Finding::leaves_gap);
  Node list = Node::list();
  Report report{fmt::format("Checked {} in {} by {} against {}{}\n", count_of(tally.checked, subject.noun),
                            count_of(subject.case_names.size(), "load case"), subject.criterion,
                            card_heading(card), paragraph(subject.axes))};
  report.verdict =
      worst.index == 0
          ? "Every stress is zero. Check that the load was applied."
          : fmt::format(
                "{}: the lowest reserve factor is {}. At that multiple of the load it reaches its {}, in "
                "mode \"{}\". {} of {} are at or beyond them.",
                worst.index >= 1 ? "FAILS"
                : has_gap        ? "Holds where checked"
                                 : "Holds",
                reserve_text(worst), describe(card.basis), mode_text(worst), tally.failing, tally.checked);
  if (worst.index > 0 && worst.provenance == Provenance::assumed)
    report.verdict += " An assumed value governs. " + test_that_replaces(worst.governing);
  report.alarming = worst.index >= 1 || worst.index == 0 || has_gap;
  report.text += paragraph(report.verdict);
  for (const CheckTally::Entry& entry : tally.worst) {
    if (subject.shown != nullptr) subject.shown->push_back(entry.result.verdict);
  }
  if (tally.unchecked > 0)
    report.text += paragraph(fmt::format("NOT CHECKED: {} without a stress in some or all load cases.",
                                         count_of(tally.unchecked, subject.noun)));
  report.text += "\n" + worst_places(subject, tally, list) + findings_text(subject.findings);
  if (worst.reserve() < least_reserve || (is_known(least_reserve) && has_gap)) {
    report.exit_status = 1;
    const std::string shortfall = fmt::format("The required reserve factor of {} is not shown everywhere.",
                                              format_number(least_reserve));
    report.text += paragraph(shortfall);
    report.verdict = shortfall + " " + report.verdict;
    report.alarming = true;
  }
  report.json = Node::table({{"criterion", subject.criterion},
                             {"basis", name_in(kBases, card.basis)},
                             {"checked", tally.checked},
                             {"unchecked", tally.unchecked},
                             {"failing", tally.failing},
                             {"load_cases", Node::list(subject.case_names)}});
  report.json.set("complete", !has_gap);
  add_verdict(worst, report.json);
  report.json.set("worst", list);
  report.json.set("findings", findings_node(subject.findings));
  return report;
}

Parameter least_reserve_parameter() {
  return Parameter::quantity("min_reserve", Dimension::ratio, {0, 1e6},
                             "exit with status 1 below this reserve factor");
}

CheckTally tally_of(const FieldCheck& check, const std::string& source) {
  CheckTally tally;
  for (std::size_t place = 0; place < check.places().size(); ++place)
    tally.add(check.places()[place], place, check.places()[place].cases_covered == check.case_names().size());
  if (tally.checked == 0)
    throw InputError({source}, "no element has stresses at all its nodes",
                     "Write the results for the whole part");
  return tally;
}

Report field_report(const FieldCheck& check, CheckSubject subject, const CheckTally& tally,
                    double least_reserve) {
  subject.noun = check.place_noun();
  subject.case_names = check.case_names();
  subject.label = [&](std::size_t place) { return check.label(place); };
  subject.position = [&](std::size_t place) { return check.position(place); };
  return check_report(check.card(), subject, tally, least_reserve);
}

}  // namespace beadwise
