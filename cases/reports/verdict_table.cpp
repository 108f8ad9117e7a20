#include "cases/reports/verdict_table.hpp"

#include "core/parallel.hpp"

namespace beadwise {

std::vector<std::string> VerdictColumns::names() const {
  std::vector<std::string> result{"failure_index", "reserve_factor", "mode",
                                  "governed_by",   "provenance",     "basis"};
  if (case_names_.size() > 1) result.emplace_back("load_case");
  return result;
}

void VerdictColumns::append(const PlaceVerdict& result, CsvText& csv) const {
  const Verdict& verdict = result.verdict;
  const bool loaded = verdict.mode != Mode::none;
  csv.number(verdict.index, 0).number(verdict.reserve(), 0);
  csv.text(is_known(verdict.index) ? kModeNames[static_cast<std::size_t>(verdict.mode)] : "no result");
  csv.text(loaded ? describe(verdict.governing).name : "")
      .text(loaded ? kProvenances[static_cast<std::size_t>(verdict.provenance)].name : "");
  csv.text(basis_);
  if (case_names_.size() > 1) csv.text(case_names_[result.load_case]);
}

void write_field_table(const FieldCheck& check, PendingFile& file) {
  constexpr std::size_t kRowsPerTask = 4096;
  constexpr std::size_t kTasks = 8;
  const VerdictColumns columns(check.card(), check.case_names());
  file.append(CsvText().text(check.place_noun()).text("x").text("y").text("z").row(columns.names()).str());
  for (std::size_t first = 0; first < check.places().size(); first += kTasks * kRowsPerTask) {
    std::array<CsvText, kTasks> parts;
    parallel_chunks(std::min(kTasks * kRowsPerTask, check.places().size() - first), kRowsPerTask,
                    [&](std::size_t begin, std::size_t end) {
                      CsvText& csv = parts.at(begin / kRowsPerTask);
                      for (std::size_t place = first + begin; place < first + end; ++place) {
                        csv.text(std::to_string(check.label(place)));
                        for (const double coordinate : check.position(place)) csv.number(coordinate);
                        columns.append(check.places()[place], csv);
                        csv.end_row();
                      }
                    });
    for (const CsvText& part : parts) file.append(part.str());
  }
}

}  // namespace beadwise
