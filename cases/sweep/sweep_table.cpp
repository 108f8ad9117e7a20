#include "cases/sweep/sweep_table.hpp"

#include "cases/reports/summaries.hpp"
#include "io/tables/csv_text.hpp"
#include "materials/assumptions.hpp"
#include "viz/vtk_surface.hpp"

namespace beadwise {
namespace {

constexpr std::array kShown{Property::Xt,  Property::Yt, Property::Zt,
                            Property::S12, Property::E1, Property::E2};
constexpr std::array kResultNames{
    "force_N", "off_axis_strength_MPa", "extrapolated", "assumed", "reserve_factor", "mode", "governed_by"};

/// The cells of `kShown` and `kResultNames`.
void append_results(const std::optional<SweptEnvelope>& envelope, std::size_t load, CsvText& row) {
  if (!envelope) {
    for (std::size_t k = 0; k < kShown.size() + kResultNames.size(); ++k) row.text("");
    return;
  }
  for (const Property property : kShown) row.number(envelope->card[property] / kMegapascal);
  row.number(envelope->force).number(envelope->off_axis_strength / kMegapascal);
  row.text(envelope->card.extrapolated ? "true" : "false").text(join(assumed_strengths(envelope->card), " "));
  if (envelope->verdicts.empty()) {
    row.text("").text("").text("");
    return;
  }
  const Verdict& worst = envelope->verdicts[load];
  row.number(round_down(worst.reserve(), 6)).text(mode_text(worst)).text(governing_text(worst));
}

}  // namespace

SweepTable::SweepTable(Sweep sweep, ParameterSpelling spelling)
    : sweep_(std::move(sweep)), factors_(factors_of(sweep_.models)), spelling_(std::move(spelling)) {}

std::string SweepTable::header() const {
  CsvText csv;
  csv.text("case").text("model");
  for (const auto& key : setting_keys()) {
    if (key.member != &Setting::infill)
      csv.text(std::string(key.name) + " [" + std::string(describe(key.dimension).symbol) + "]");
  }
  for (const std::string& name : factors_) csv.text(name);
  csv.text("criterion").text("basis").text("load_case");
  for (const Property property : kShown) csv.text(std::string(describe(property).name) + "_MPa");
  for (const char* name : kResultNames) csv.text(name);
  return csv.text("error").end_row().str();
}

SweepTable::Entry SweepTable::entry(std::size_t index) const {
  const SweepCase result = sweep_case(sweep_, index);
  const Setting& setting = result.setting;
  Entry entry{.failure = result.base_problem ? result.base_problem->text()
                         : result.error      ? result.error->text(spelling_)
                                             : ""};
  if (const std::optional<SweptEnvelope>& envelope = result.envelope) {
    if (envelope->surface) entry.surface = surface_vtp(*envelope->surface, envelope->card);
    for (const Verdict& verdict : envelope->verdicts)
      entry.reserve = std::fmin(entry.reserve, verdict.reserve());
    entry.extrapolated = envelope->card.extrapolated;
  }
  CsvText start;
  start.text(std::to_string(index + 1)).text(result.model->name);
  for (const auto& key : setting_keys()) {
    if (key.member != &Setting::infill) start.number(customary(setting.*key.member, key.dimension), 9);
  }
  for (const std::string& name : factors_)
    start.text(setting.trait(name) != nullptr ? setting.trait(name)->text : "");
  start.text(result.criterion->name).text(result.envelope ? basis_name(result.envelope->card) : "");
  for (std::size_t load = 0; load < rows_each(); ++load) {
    CsvText row = start;
    row.text(sweep_.loads.empty() ? "" : sweep_.loads[load].name);
    append_results(result.envelope, load, row);
    entry.rows += row.text(entry.failure).end_row().str();
  }
  return entry;
}

}  // namespace beadwise
