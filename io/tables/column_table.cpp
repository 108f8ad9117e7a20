#include "io/tables/column_table.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/choice.hpp"
#include "core/large_memory.hpp"
#include "core/numeric/statistics.hpp"
#include "core/text.hpp"
#include "io/tables/header_name.hpp"

namespace beadwise {
namespace {

/// Whether `key` differs from `name` by one typing error: two neighbouring letters swapped, or one inner
/// letter wrong, missing or added. Short names are excluded, because they are too often one letter away from
/// another word.
bool is_misspelling(std::string_view key, std::string_view name) {
  constexpr std::size_t kShortest = 8;
  if (name.size() < kShortest || key[0] != name[0]) return false;
  const auto at = static_cast<std::size_t>(std::ranges::mismatch(key, name).in1 - key.begin());
  if (at + 1 >= std::min(key.size(), name.size())) return false;
  const auto rest_equal = [&](std::size_t a, std::size_t b) {
    return key.substr(at + a) == name.substr(at + b);
  };
  const bool swapped = key[at] == name[at + 1] && key[at + 1] == name[at] && rest_equal(2, 2);
  return swapped || rest_equal(1, 1) || rest_equal(1, 0) || rest_equal(0, 1);
}

bool matches_name(const ColumnSpec& spec, std::string_view key, bool allow_misspelling) {
  if (key.empty()) return false;
  const auto is_key = [&](std::string_view name) {
    return allow_misspelling ? is_misspelling(key, name) : key == name;
  };
  for (std::size_t start = 0; start < spec.aliases.size();) {
    const std::size_t end = std::min(spec.aliases.find('|', start), spec.aliases.size());
    if (is_key(spec.aliases.substr(start, end - start))) return true;
    start = end + 1;
  }
  std::string name(spec.name);
  std::erase(name, '_');
  return is_key(name);
}

/// The first of a header's readings that names this field. A unit in brackets is not checked here, so it may
/// be of the wrong dimension.
std::optional<HeaderReading> reading_for(const ColumnSpec& spec, const std::vector<HeaderReading>& readings,
                                         bool allow_misspelling = false) {
  for (const HeaderReading& reading : readings) {
    if (!matches_name(spec, reading.name, allow_misspelling)) continue;
    if (reading.unit.empty() || reading.bracketed) return reading;
    if (spec.dimension && find_unit(reading.unit, *spec.dimension)) return reading;
  }
  return std::nullopt;
}

/// Whether the mapping names this header. The mapping may add a unit in brackets.
bool names_header(const ColumnMapping& mapping, const std::string& header) {
  return fold(mapping.header) == fold(header) ||
         std::ranges::any_of(read_header(mapping.header), [&](const HeaderReading& reading) {
           return reading.bracketed && !reading.name.empty() && reading.name == name_key(header);
         });
}

/// Scores a candidate header row by the number of its cells that name a field.
TableReader::HeaderScore header_score(std::span<const ColumnSpec> specs, const TableOptions& options) {
  return [specs, &options](const std::vector<std::string>& cells) {
    constexpr std::size_t kMostCellsRated = 500;
    int score = 0;
    for (const std::string& cell : std::span(cells).first(std::min(cells.size(), kMostCellsRated))) {
      // Most candidate rows hold numbers. Skip their cells early: no recognised header starts like a number.
      if (cell.empty() || (options.columns.empty() && (std::isdigit(cell[0] & 0x7F) != 0 || cell[0] == '-')))
        continue;
      const auto readings = read_header(cell);
      const auto mapped = [&](const ColumnMapping& mapping) { return names_header(mapping, cell); };
      const auto known = [&](const ColumnSpec& spec) { return reading_for(spec, readings).has_value(); };
      if (std::ranges::any_of(options.columns, mapped) || std::ranges::any_of(specs, known)) ++score;
    }
    return score;
  };
}

Message mapping_advice(const ColumnSpec& spec) {
  return "with " + parameter("columns", fmt::format("{}=\"HEADER\"", spec.name));
}

std::vector<std::string> quoted(std::vector<std::string> headers) {
  constexpr std::size_t kMostListed = 30;
  headers.resize(std::min(headers.size(), kMostListed));
  std::ranges::transform(headers, headers.begin(), quote);
  return headers;
}

}  // namespace

std::pair<std::string_view, std::string_view> split_spread(std::string_view cell) {
  for (const std::string_view sign : {"(±", "±", "+/-", "+-", "("}) {
    const std::size_t at = cell.find(sign);
    if (at == std::string_view::npos || at == 0 || sign.starts_with('(') != cell.ends_with(')')) continue;
    return {trim(cell.substr(0, at)),
            trim(cell.substr(0, cell.size() - (cell.ends_with(')') ? 1 : 0)).substr(at + sign.size()))};
  }
  return {cell, {}};
}

std::optional<Unit> unit_in_header(const ColumnSpec& spec, std::string_view header) {
  const auto reading = reading_for(spec, read_header(header));
  if (!reading) return std::nullopt;
  return find_unit(reading->unit.empty() ? split(spec.likely_units, '|').front() : reading->unit,
                   *spec.dimension);
}

bool is_summary_row(const RowBlock& block, std::size_t row) {
  constexpr std::string_view kWords =
      "|total|totals|sum|mean|average|avg|median|min|max|sd|std|stdev|std dev|std. dev.|";
  const std::string_view first = block.cell(row, 0);
  return !first.empty() && std::isalpha(first[0] & 0x7F) != 0 && is_listed(fold(first), kWords);
}

ColumnTable::ColumnTable(const std::filesystem::path& path, std::span<const ColumnSpec> specs,
                         const TableOptions& options)
    : specs_(specs),
      reader_(path, header_score(specs, options), options.sheet),
      decimal_mark_(options.decimal_mark.value_or(reader_.decimal_mark())),
      bindings_(specs.size()),
      file_size_(std::filesystem::is_regular_file(path) ? std::filesystem::file_size(path) : 0) {
  for (const ColumnMapping& mapping : options.columns) bind_mapped(mapping);
  for (const bool allow_misspelling : {false, true}) {
    for (std::size_t field = 0; field < specs.size(); ++field) {
      if (!bindings_[field].mapped && !has(field)) bind_recognised(field, allow_misspelling);
    }
  }
  for (const std::string& name : header()) {
    if (name.find("\u200B") != std::string::npos)
      findings_.push_back({header_position(),
                           "the header " + quote(name) + " holds a zero-width space, which is passed over"});
  }
  take_units_row();
  for (std::size_t field = 0; field < specs.size(); ++field) {
    if (has(field) && specs[field].dimension && !bindings_[field].unit) infer_unit(field);
  }
}

bool ColumnTable::is_bound(std::size_t column) const {
  return std::ranges::any_of(bindings_, [&](const Binding& binding) { return binding.column == column; });
}

void ColumnTable::bind_mapped(const ColumnMapping& mapping) {
  const ColumnSpec& spec = choose(specs_, mapping.field, "column field", mapping.where);
  Binding& binding = bindings_[static_cast<std::size_t>(&spec - specs_.data())];
  binding.mapped = true;
  if (fold(mapping.header) == "none") return;
  const auto exact = [&](const std::string& name) { return fold(name) == fold(mapping.header); };
  if (std::ranges::count_if(header(), exact) > 1) {
    throw InputError(header_position(), "several columns are named " + quote(mapping.header), "Rename one");
  }
  auto found = std::ranges::find_if(header(), exact);
  if (found == header().end()) {
    found =
        std::ranges::find_if(header(), [&](const std::string& name) { return names_header(mapping, name); });
  }
  if (found == header().end()) {
    throw InputError(mapping.where, fmt::format("{} has no column {}", reader_.name(), quote(mapping.header)),
                     "Its columns are: " + join(quoted(header())));
  }
  binding.column = static_cast<std::size_t>(found - header().begin());
  if (!spec.dimension) return;
  // The longest unit wins, so that speed_mm_min is not read as ending in "min".
  for (const HeaderReading& reading : read_header(mapping.header)) {
    const auto unit = reading.unit.empty() ? std::nullopt : find_unit(reading.unit, *spec.dimension);
    if (unit) binding.unit = unit;
  }
}

void ColumnTable::bind_recognised(std::size_t field, bool allow_misspelling) {
  const ColumnSpec& spec = specs_[field];
  Binding found;
  std::optional<std::pair<std::size_t, std::string>> wrong_unit;
  for (std::size_t column = 0; column < header().size(); ++column) {
    const auto reading =
        is_bound(column) ? std::nullopt : reading_for(spec, read_header(header()[column]), allow_misspelling);
    if (!reading) continue;
    const bool has_unit = spec.dimension && !reading->unit.empty();
    const auto unit = has_unit ? find_unit(reading->unit, *spec.dimension) : std::nullopt;
    if (has_unit && !unit) {
      wrong_unit.emplace(column, reading->unit);
    } else if (found.column) {
      throw InputError(header_position(),
                       fmt::format("both {} and {} could be the {}", quote(header()[*found.column]),
                                   quote(header()[column]), spec.name),
                       "Choose one " + mapping_advice(spec));
    } else {
      found = {column, unit};
    }
  }
  if (!found.column && wrong_unit && !allow_misspelling) {
    throw InputError(header_position(),
                     fmt::format("column {}: {} is not a unit of {}", quote(header()[wrong_unit->first]),
                                 quote(wrong_unit->second), describe(*spec.dimension).name),
                     "Correct the header, or leave the column out with " +
                         parameter("columns", fmt::format("{}=none", spec.name)));
  }
  bindings_[field] = found;
  if (allow_misspelling && found.column)
    findings_.push_back(
        {header_position(), fmt::format("column {} is read as {}", quote(header_of(field)), spec.name)});
}

void ColumnTable::take_units_row() {
  RowBlock& block = reader_.first_block();
  if (block.size() == 0) return;
  std::vector<std::pair<std::size_t, Unit>> units;
  for (std::size_t field = 0; field < specs_.size(); ++field) {
    const std::string cell = bare_unit(text(block, 0, field));
    if (cell.empty() || cell == "-" || !specs_[field].dimension) continue;
    const auto unit = parse_number(cell) ? std::nullopt : find_unit(cell, *specs_[field].dimension);
    if (!unit) return;
    units.emplace_back(field, *unit);
  }
  const auto is_dash = [](const std::string& cell) { return cell == "-"; };
  if (units.empty() && !std::ranges::all_of(block.cells(0), is_dash)) return;
  if (units.empty())
    findings_.push_back({position(block.line(0)), "a row of dashes is taken as a row of units"});
  for (const auto& [field, unit] : units) {
    const auto& stated = bindings_[field].unit;
    if (stated && std::abs(stated->to_si(1) / unit.to_si(1) - 1) > 1e-9) {
      throw InputError(position(block.line(0)), "this unit differs from that of " + quote(header_of(field)),
                       "Correct or remove one of the two units");
    }
    bindings_[field].unit = unit;
  }
  units_row_ = block.cells(0);
  block.erase_rows([](std::size_t row) { return row == 0; });
}

void ColumnTable::infer_unit(std::size_t field) {
  const ColumnSpec& spec = specs_[field];
  const RowBlock& block = reader_.first_block();
  std::vector<double> magnitudes;
  for (std::size_t row = 0; row < block.size(); ++row) {
    const std::string_view cell = text(block, row, field);
    const auto number = parse_number(split_spread(cell).first, decimal_mark_);
    if (number) magnitudes.push_back(std::abs(*number));
  }
  std::vector<std::string> units = split(spec.likely_units, '|');
  if (magnitudes.empty() && units.size() > 1) return;  // Each cell must then state its unit.
  const double median_magnitude = magnitudes.empty() ? kMissing : median(magnitudes);
  std::erase_if(units, [&](const std::string& unit) {
    return is_known(median_magnitude) &&
           !spec.typical.contains(parse_unit(unit, *spec.dimension, {}).to_si(median_magnitude));
  });
  if (units.size() != 1) {
    throw InputError(
        header_position(),
        fmt::format("column {} has no unit, and its values do not tell", quote(header_of(field))),
        fmt::format("Add the unit to the header, like \"{} [{}]\"", one_line(header_of(field)),
                    split(spec.likely_units, '|').front()));
  }
  bindings_[field].inferred = true;
  bindings_[field].unit = parse_unit(units[0], *spec.dimension, {});
  if (std::isfinite(spec.typical.high) && *spec.dimension != Dimension::ratio && !magnitudes.empty()) {
    findings_.push_back({header_position(), fmt::format("column {} has no unit; its values are read as {}",
                                                        quote(header_of(field)), units[0])});
  }
}

void ColumnTable::require(std::size_t field) const {
  if (has(field)) return;
  throw InputError(
      header_position(),
      fmt::format("no column is recognised as {} among {}", specs_[field].name, join(quoted(header()))),
      "Add one, or name it " + mapping_advice(specs_[field]));
}

std::string ColumnTable::full_header(std::size_t column) const {
  const std::string unit = column < units_row_.size() ? bare_unit(units_row_[column]) : "";
  const std::string& name = header()[column];
  return unit.empty() || unit == "-" || normalize(name).find(unit) != std::string::npos
             ? name
             : name + " [" + unit + "]";
}

void ColumnTable::report_unused(std::vector<Finding>& findings) const {
  std::vector<std::string> unused;
  for (std::size_t column = 0; column < header().size(); ++column) {
    if (!is_bound(column) && !header()[column].empty()) unused.push_back(header()[column]);
  }
  if (!unused.empty()) findings.push_back({position(0), "columns not used: " + join(quoted(unused))});
}

void ColumnTable::replace_inferred_unit(std::size_t field, const Unit& unit) {
  if (bindings_[field].inferred) bindings_[field].unit = unit;
}

std::vector<Finding> ColumnTable::findings() const {
  std::vector<Finding> all = findings_;
  if (!reader_.skipped_lines().empty()) {
    all.push_back({position(0),
                   "passed over as a comment or a repeated header: " + list_lines(reader_.skipped_lines())});
  }
  return all;
}

bool ColumnTable::next(RowBlock& block) {
  if (reader_.next(block)) return has_rows_ = true;
  if (!has_rows_) throw InputError(header_position(), "the table has no rows", "Add rows below the header");
  return false;
}

std::vector<std::vector<double>> ColumnTable::read_all(std::span<const std::size_t> fields,
                                                       const OtherCell& other_cell) {
  std::vector<std::size_t> columns;
  std::vector<std::vector<double>> values(fields.size());
  for (std::size_t k = 0; k < fields.size(); ++k) {
    columns.push_back(column_of(fields[k]));
    // Assumes four bytes per cell. An overestimate is harmless: pages that are never written take no memory.
    reserve_large(values[k], file_size_ / (4 * header().size()));
  }
  const auto on_numbers = [&](const NumberBlock& block) {
    for (const std::size_t field : fields) {
      if (!unit_of(field)) return false;
    }
    for (std::size_t k = 0; k < fields.size(); ++k) {
      const Unit unit = *unit_of(fields[k]);
      values[k].insert(values[k].end(), block.columns[k].begin(), block.columns[k].end());
      for (double& value : std::span(values[k]).last(block.lines)) value = unit.to_si(value);
    }
    return true;
  };
  reader_.read_numbers(columns, decimal_mark_, on_numbers, [&](const RowBlock& block) {
    for (std::size_t row = 0; row < block.size(); ++row) {
      for (std::size_t k = 0; k < fields.size(); ++k) {
        const double value = read(block, row, fields[k]).value;
        values[k].push_back(is_known(value) ? value : other_cell(block, row, fields[k]));
      }
    }
  });
  has_rows_ = !values[0].empty();
  RowBlock none;
  next(none);
  return values;
}

CellValue ColumnTable::read(std::string_view cell, std::size_t line, std::size_t field) const {
  if (cell.empty()) return {};
  const ColumnSpec& spec = specs_[field];
  const auto& unit = bindings_[field].unit;
  const auto number = parse_number(cell, decimal_mark_);
  const auto value =
      number && unit ? unit->to_si(*number) : find_quantity(cell, *spec.dimension, decimal_mark_);
  if (value && spec.possible.contains(*value)) return {*value};
  if (value)
    return {kMissing,
            fmt::format("{} {} is impossible", spec.name, format_quantity(*value, *spec.dimension))};
  if (!number && depends_on_decimal_mark(cell)) {
    throw InputError(position(line), quote(cell) + " could have a decimal mark or a thousands mark",
                     "Say which mark is decimal with " + parameter("decimal", "point") + " or " +
                         parameter("decimal", "comma"));
  }
  return {kMissing,
          fmt::format("{} {} {}", spec.name, quote(cell), number ? "has no unit" : "is not a number")};
}

double ColumnTable::read_required(const RowBlock& block, std::size_t row, std::size_t field) const {
  const CellValue cell = read(block, row, field);
  if (is_known(cell.value)) return cell.value;
  throw InputError(position(block.line(row)),
                   cell.problem.empty() ? fmt::format("{} is empty", specs_[field].name) : cell.problem,
                   "Correct column " + quote(header_of(field)) + " or its unit, or remove the row");
}

}  // namespace beadwise
