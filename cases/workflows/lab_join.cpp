#include "cases/workflows/lab_join.hpp"

#include <fmt/core.h>

#include <set>

#include "ingest/lab/file_names.hpp"
#include "io/tables/table_rewrite.hpp"
#include "materials/tables/coupon_file.hpp"

namespace beadwise {
namespace {

/// The mean of the runs, weighted by their numbers of samples.
Stretch mean_of_runs(const std::vector<Stretch>& runs) {
  Stretch sum{0, 0, 0, 0, 0, 0};
  for (const Stretch& run : runs) {
    sum.end += run.end - run.begin;
    const double share = static_cast<double>(run.end - run.begin) / static_cast<double>(sum.end);
    for (const auto member : {&Stretch::force, &Stretch::feed, &Stretch::speed_ratio, &Stretch::temperature})
      sum.*member += share * (run.*member - sum.*member);
  }
  return sum;
}

/// A cell as a label. It drops the ".0" with which pandas saves a whole number.
std::string label_of(std::string_view cell) {
  return std::string(cell.ends_with(".0") && parse_number(cell) ? cell.substr(0, cell.size() - 2) : cell);
}

template <class Map, class Value = typename Map::mapped_type>
Value value_or(const Map& map, std::size_t key, const Value& otherwise) {
  return map.contains(key) ? map.at(key) : otherwise;
}

}  // namespace

LabJoin::LabJoin(const std::filesystem::path& sheet, const TableOptions& options)
    : sheet_(sheet, {options}, sheet_columns()), lists_specimens_(sheet_.columns().has(kSpecimenField)) {
  constexpr std::size_t kMostRows = 20'000;
  ColumnTable& table = sheet_.columns();
  if (!lists_specimens_) table.require(kPrintField);
  std::map<std::vector<std::string>, std::size_t> print_indices;
  std::size_t rows = 0;
  for (RowBlock block; table.next(block);) {
    rows += block.size();
    if (rows > kMostRows) throw InputError(table.position(0), "the sheet has over 20,000 rows", "Split it");
    for (std::size_t row = 0; row < block.size(); ++row) add_row(block, row, print_indices);
  }
  for (const Finding& finding : table.findings()) findings_.push_back(finding);
}

void LabJoin::add_label(const std::string& label, Target target) {
  labels_.push_back(name_words(label));
  targets_.push_back(target);
}

void LabJoin::add_row(const RowBlock& block, std::size_t row,
                      std::map<std::vector<std::string>, std::size_t>& print_indices) {
  const ColumnTable& table = sheet_.columns();
  const Position where = table.position(block.line(row));
  const std::string label =
      label_of(table.text(block, row, table.has(kPrintField) ? kPrintField : kSpecimenField));
  if (name_words(label).empty()) return unmatched_.push_back({where, "the row has no label; left out"});
  const auto [place, is_new] = print_indices.try_emplace(name_words(label), prints_.size());
  if (is_new) {
    prints_.push_back({label});
    add_label(label, {place->second, 0});
  }
  Print& print = prints_[place->second];
  const std::string specimen = label_of(table.has(kPrintField) ? table.text(block, row, kSpecimenField) : "");
  const auto stated = parse_number(specimen);
  if (is_new && stated == 0.0) print.counts_from_zero = true;
  const std::size_t number = stated && Range{print.counts_from_zero ? 0.0 : 1.0, 1e4}.contains(*stated) &&
                                     *stated == std::floor(*stated)
                                 ? static_cast<std::size_t>(*stated) + (print.counts_from_zero ? 1 : 0)
                                 : print.rows.size() + 1;
  if (print.rows.contains(number) || (specimen.empty() && !is_new))
    throw InputError(where, quote(trim(label + " " + specimen)) + " stands in an earlier row too",
                     "Give each print or specimen a label of its own");
  Row& added = print.rows[number] = {{}, where.line, section_area(table, block, row, findings_)};
  for (std::size_t column = 0; column < table.header().size(); ++column)
    added.cells.emplace_back(block.cell(row, column));
  if (specimen.empty()) return;
  add_label(label + " " + specimen, {place->second, number});
  if (!stated && name_words(specimen).size() > 1) add_label(specimen, {place->second, number});
}

std::optional<LabJoin::Target> LabJoin::target_of(const std::filesystem::path& file) {
  const NameMatch match = match_name(file, labels_);
  if (!match.problem.empty()) {
    unmatched_.push_back({{file.string()}, std::string(match.problem)});
    return std::nullopt;
  }
  const Target target = targets_[match.label];
  if (target.specimen > 0 || !match.number) return target;
  Print& print = prints_[target.print];
  if (match.number == 0 && print.tests.empty()) print.counts_from_zero = true;
  return Target{target.print, *match.number + (print.counts_from_zero ? 1 : 0)};
}

const LabJoin::Row* LabJoin::row_of(const Print& print, std::size_t specimen) const {
  if (!lists_specimens_) return &print.rows.begin()->second;
  return print.rows.contains(specimen) ? &print.rows.at(specimen) : nullptr;
}

void LabJoin::add_log(const ReducedLog& reduced) {
  const auto target = target_of(reduced.log.source);
  if (!target) return;
  Print& print = prints_[target->print];
  if (!print.log.empty())
    return unmatched_.push_back(
        {{reduced.log.source}, fmt::format("{} already has the log {}", quote(print.label), print.log)});
  print.log = reduced.log.source;
  print.runs = reduced.summary.coupons;
  findings_.insert(findings_.end(), reduced.log.findings.begin(), reduced.log.findings.end());
}

void LabJoin::add_tests(const std::filesystem::path& file, std::vector<TensileRecord> records,
                        const TensileOptions& options) {
  const auto target = target_of(file);
  if (!target) return;
  Print& print = prints_[target->print];
  const bool named = target->specimen > 0 && records.size() == 1;
  for (TensileRecord& record : records) {
    std::size_t number = named ? target->specimen : 1;
    while (!named && (print.tests.contains(number) ||
                      (row_of(print, number) == nullptr && number < print.rows.rbegin()->first)))
      ++number;
    const Position where{file.string(), records.size() > 1 ? record.line : 0};
    const Row* row = row_of(print, number);
    if (row == nullptr || print.tests.contains(number)) {
      unmatched_.push_back(
          {where, row == nullptr
                      ? fmt::format("the sheet lists no specimen {} of {}", number, quote(print.label))
                      : "its specimen already has the test " + print.tests.at(number).file});
      continue;
    }
    print.numbers_known = print.numbers_known && named;
    record.set_section(row->area);
    const TensileResult result = analyse_specimen(record, options);
    if (!is_known(result.strength))
      throw InputError(
          where, "the test has no section area",
          "Give " + parameter("width") + " and " + parameter("thickness") + ", or such columns in the sheet");
    for (const std::string& note : result.notes) findings_.push_back({where, note});
    print.tests[number] = {file.string(), result.strength, result.apparent ? kMissing : result.modulus,
                           result.apparent ? result.modulus : kMissing};
  }
}

std::map<std::size_t, Stretch> LabJoin::pair_runs(const Print& print, Result& result) const {
  std::set<std::size_t> numbers;
  for (const auto& [number, test] : print.tests) numbers.insert(number);
  for (const auto& [number, row] : print.rows) {
    if (lists_specimens_ || numbers.empty()) numbers.insert(number);
  }
  const std::size_t last = *numbers.rbegin();
  const bool in_order =
      last == print.runs.size() || (last < print.runs.size() && print.numbers_known && !lists_specimens_);
  std::map<std::size_t, Stretch> runs;
  for (std::size_t i = 0; in_order && i < print.runs.size(); ++i) runs[i + 1] = print.runs[i];
  if (in_order) return runs;
  for (const std::size_t number : numbers)
    runs[number] = print.runs.empty() ? Stretch() : mean_of_runs(print.runs);
  if (!print.log.empty() && print.runs.size() != 1) {
    result.unmatched.push_back(
        {{print.log},
         fmt::format("it has {} for {}{}", count_of(print.runs.size(), "run"), count_of(last, "specimen"),
                     print.runs.empty() ? "" : "; each gets the mean of all")});
  }
  return runs;
}

LabJoin::Result LabJoin::finish(bool expects_logs, bool expects_tests) const {
  const ColumnTable& table = sheet_.columns();
  // The set temperature is the factor; a sensor's offset would blur it.
  const std::array<std::string, 7> names{
      "extrusion_force_N",   "filament_speed_mm_s",
      "speed_ratio",         sheet_.has("temperature") ? "logged_C" : "temperature_C",
      "strength_MPa",        "modulus_MPa",
      "apparent_modulus_MPa"};
  Result result{.unmatched = unmatched_, .findings = findings_};
  std::vector<std::tuple<const Row*, std::size_t, std::array<double, names.size()>>> joined;
  std::array<bool, names.size()> used{};
  for (const Print& print : prints_) {
    if (expects_logs && print.log.empty())
      result.unmatched.push_back(
          {table.position(print.rows.begin()->second.line), quote(print.label) + " has no log"});
    for (const auto& [number, run] : pair_runs(print, result)) {
      const Row* row = row_of(print, number);
      if (row == nullptr) continue;
      const Test test = value_or(print.tests, number, Test{"", kMissing, kMissing, kMissing});
      if (expects_tests && test.file.empty())
        result.unmatched.push_back({table.position(row->line), fmt::format("specimen {} of {} has no test",
                                                                           number, quote(print.label))});
      const std::array values{run.force,
                              run.feed / kMillimetre,
                              is_known(run.feed) ? kMissing : run.speed_ratio,
                              run.temperature - kZeroCelsius,
                              test.strength / kMegapascal,
                              test.modulus / kMegapascal,
                              test.apparent_modulus / kMegapascal};
      for (std::size_t k = 0; k < used.size(); ++k) used.at(k) = used.at(k) || is_known(values.at(k));
      joined.emplace_back(row, number, values);
      result.with_log += is_known(run.force) ? 1 : 0;
      result.with_test += test.file.empty() ? 0 : 1;
    }
  }
  std::vector<std::string> added(lists_specimens_ ? 0 : 1, "specimen");
  for (std::size_t k = 0; k < used.size(); ++k) {
    if (used.at(k)) added.push_back(names.at(k));
  }
  CsvText csv;
  for (const auto& [row, number, values] : joined) {
    for (const std::string& cell : row->cells) csv.echo(cell, table.decimal_mark());
    if (!lists_specimens_) csv.number(static_cast<double>(number));
    for (std::size_t k = 0; k < used.size(); ++k) {
      if (used.at(k)) csv.number(values.at(k));
    }
    csv.end_row();
  }
  result.specimens = joined.size();
  result.csv = extended_header(table, added) + csv.str();
  return result;
}

}  // namespace beadwise
