#include "materials/tables/coupon_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <optional>

#include "core/numeric/statistics.hpp"
#include "core/text.hpp"
#include "io/checksum.hpp"
#include "io/tables/header_name.hpp"
#include "materials/coupon_tests.hpp"
#include "materials/sample.hpp"
#include "materials/tables/loading_column.hpp"
#include "materials/tables/shared_columns.hpp"

namespace beadwise {
namespace {

// clang-format off
enum Field : std::uint8_t {
  kForce = kAreaField + 1, kStrength, kModulus, kLoad, kCount, kForceDeviation, kStrengthDeviation, kModulusDeviation, kTest,
};

constexpr Range kPossibleSide{1e-5, 1};
constexpr std::array<ColumnSpec, 14> kColumns{{
    {"print", std::nullopt, "run|printid|printrun|runid|printno|runno|job|build"},
    {"specimen", std::nullopt, "sample|coupon|replicate|trial|specimenid|sampleid|couponid|sampleno|specimenno|id"},
    {"width", Dimension::length, "specimenwidth|samplewidth|couponwidth|gaugewidth", "mm", {}, kPossibleSide},
    {"thickness", Dimension::length, "specimenthickness|samplethickness|couponthickness", "mm", {}, kPossibleSide},
    {"area", Dimension::area, "sectionarea|crosssection|crosssectionarea|crosssectionalarea", "mm2", {}, {1e-9, 1}},
    {"force", Dimension::force, kForceAliases, "N|g", {0.5, 60}, kPossibleExtrusionForce},
    {"strength", Dimension::stress, kStrengthAliases, "MPa", {1e6, 300e6}, kPossibleCouponStrength},
    {"modulus", Dimension::stress, "youngsmodulus|youngmodulus|elasticmodulus|tensilemodulus|moduluselasticity|emodulus|e",
     "MPa|GPa", {50e6, 49e9}, kPossibleCouponModulus},
    {"load", Dimension::force, "peakload|maxload|maximumload|breakingload|peakforce|maxforce|maximumforce|breakingforce|fmax",
     "N|kN", {30, 3e4}, {1e-2, 1e7}},
    {"n", Dimension::ratio, "count|specimens|replicates|numberspecimens|numbersamples|nspecimens|nsamples", "1", {}, {1, 1e5}},
    {"force_sd", Dimension::force, "", "N", {}, {0, 300}},
    {"strength_sd", Dimension::stress, "", "MPa", {}, {0, 2e9}},
    {"modulus_sd", Dimension::stress, "", "MPa", {}, {0, 300e9}},
    kTestTypeColumn,
}};

struct ResultField {
  Field field, deviation_field;
  double Coupon::*value, Coupon::*deviation;
};
constexpr std::array<ResultField, 3> kResults{{
    {kForce, kForceDeviation, &Coupon::force, &Coupon::force_deviation},
    {kStrength, kStrengthDeviation, &Coupon::strength, &Coupon::strength_deviation},
    {kModulus, kModulusDeviation, &Coupon::modulus, &Coupon::modulus_deviation}}};
// clang-format on

/// Sorts the cells of each result column into usable, empty and unusable, so that a fault of a whole column
/// is reported once and not as many bad rows.
class ResultTally {
 public:
  void add(const ColumnTable& table, const RowBlock& block, std::size_t row, const Coupon& coupon) {
    for (std::size_t i = 0; i < kResults.size(); ++i) {
      if (!table.has(kResults.at(i).field)) continue;
      const bool empty = table.text(block, row, kResults.at(i).field).empty();
      const bool is_good = is_known(coupon.*kResults.at(i).value);
      if (!is_good && !empty && bad_.at(i).empty()) {
        const Field field = kResults.at(i).field;
        first_problems_.at(i) =
            table.read(split_spread(table.text(block, row, field)).first, coupon.line, field).problem;
      }
      (is_good ? good_ : empty ? empty_ : bad_).at(i).push_back(coupon.line);
    }
  }

  void report(const ColumnTable& table, std::vector<Finding>& findings) const {
    for (std::size_t i = 0; i < kResults.size(); ++i) {
      const Field field = kResults.at(i).field;
      if (bad_.at(i).size() > good_.at(i).size()) {
        throw InputError(table.position(bad_.at(i)[0]),
                         fmt::format("most values of column {} cannot be used, first {}",
                                     quote(table.header_of(field)), first_problems_.at(i)),
                         "Correct its unit, or leave it out with " +
                             parameter("columns", fmt::format("{}=none", kColumns.at(field).name)));
      }
      if (empty_.at(i).empty()) continue;
      findings.push_back({table.position(0), fmt::format("{} is empty on {}", kColumns.at(field).name,
                                                         list_lines(empty_.at(i)))});
    }
  }

 private:
  std::array<std::vector<std::size_t>, kResults.size()> good_, empty_, bad_;
  std::array<std::string, kResults.size()> first_problems_;
};

/// Whether a column headed "force" holds the breaking load, and not the extrusion force. It does if it
/// roughly equals strength times section, or if the table has sections and it is too high for an extrusion
/// force.
bool force_is_load(ColumnTable& table) {
  // A chosen tolerance. It can be loose, because extrusion forces are usually far below breaking loads.
  constexpr Range kMatchesStrength{0.8, 1.25};
  if (!table.has(kForce) || table.has(kLoad) || fold(table.header_of(kForce)).find("force") != 0)
    return false;
  const RowBlock& block = table.first_block();
  std::vector<double> forces;
  std::vector<double> load_ratios;
  std::vector<Finding> ignored;
  for (std::size_t row = 0; row < block.size() && table.unit_of(kForce); ++row) {
    const auto number = parse_number(table.text(block, row, kForce), table.decimal_mark());
    if (!number) continue;
    forces.push_back(table.unit_of(kForce)->to_si(*number));
    const double ratio =
        forces.back() / section_area(table, block, row, ignored) / table.read(block, row, kStrength).value;
    if (is_known(ratio)) load_ratios.push_back(ratio);
  }
  const bool has_section = table.has(kAreaField) || table.has(kThicknessField);
  return kMatchesStrength.contains(median(load_ratios)) ||
         (has_section && median(forces) > kColumns[kForce].possible.high);
}

/// For a table without a tensile strength, its header such as "Compressive strength [MPa]". Empty if it has
/// none.
std::string other_strength_header(const ColumnTable& table, const TableOptions& options) {
  if (table.has(kStrength) || std::ranges::count(options.columns, "strength", &ColumnMapping::field) > 0)
    return {};
  const auto found = std::ranges::find_if(table.header(), [](const std::string& header) {
    return find_loading(header) && name_key(header).find("strength") != std::string::npos &&
           !deviation_of(header);
  });
  return found == table.header().end() ? "" : *found;
}

using Deviations = std::array<DeviationHeader, kResults.size()>;

/// Assigns each column headed "SD", "CV" or "±" to the result that it names, or else to the result on its
/// left, skipping a column n. The column is in that result's unit unless it states another.
Deviations bind_deviations(ColumnTable& table) {
  Deviations kinds;
  for (const ResultField& result : kResults) {
    if (!table.has(result.field)) continue;
    const std::size_t next = table.column_of(result.field) + 1;
    const std::size_t beyond_count = table.has(kCount) && table.column_of(kCount) == next ? next + 1 : next;
    const std::string names =
        fmt::format("|{}|{}|", kColumns.at(result.field).name, kColumns.at(result.field).aliases);
    DeviationHeader& kind = kinds.at(static_cast<std::size_t>(&result - kResults.data()));
    for (std::size_t column = 0; column < table.header().size(); ++column) {
      const bool taken = table.has(result.deviation_field);
      const bool bound = taken && table.column_of(result.deviation_field) == column;
      const auto scatter = deviation_of(table.full_header(column));
      const bool belongs =
          scatter && !taken && !table.is_bound(column) &&
          (scatter->quantity.empty() ? column == beyond_count : is_listed(scatter->quantity, names));
      if (!belongs && !bound) continue;
      kind = scatter.value_or(DeviationHeader());
      std::optional<Unit> unit = table.unit_of(result.field);
      for (const HeaderReading& reading : read_header(table.full_header(column))) {
        if (const auto stated = reading.unit.empty()
                                    ? std::nullopt
                                    : find_unit(reading.unit, *kColumns.at(result.field).dimension))
          unit = stated;
      }
      table.bind(result.deviation_field, column, unit);
    }
  }
  return kinds;
}

/// A cell may hold a mean and its deviation, as in "38.2 ± 1.1", "38.2 (1.1)" or "38.2 ± 3%".
void read_result(const ColumnTable& table, const RowBlock& block, std::size_t row, const ResultField& result,
                 DeviationHeader kind, double count, Coupon& coupon, std::vector<Finding>& findings) {
  // A coefficient of variation without a percent sign is taken as a percentage from this chosen value up,
  // because a scatter of 50% is less likely than one of 0.5%.
  constexpr double kLeastBarePercentage = 0.5;
  auto [mean, spread] = split_spread(table.text(block, row, result.field));
  const Field field = spread.empty() || !table.unit_of(result.field) ? result.deviation_field : result.field;
  if (!spread.empty()) kind = {};
  if (spread.empty()) spread = table.text(block, row, field);
  if (coupon.loading == Loading::compression && result.field == kStrength) mean = magnitude_of(mean);
  coupon.*result.value = read_optional(table, mean, coupon.line, result.field, findings);
  if (spread.empty()) return;
  if (spread.ends_with('%')) kind.percent = kind.relative = true;
  const auto number = parse_number(trim(spread.substr(0, spread.find('%'))), table.decimal_mark());
  double& deviation = coupon.*result.deviation;
  if (kind.relative) {
    deviation = coupon.*result.value * number.value_or(kMissing) *
                (kind.percent || number >= kLeastBarePercentage ? 0.01 : 1);
  } else {
    deviation = number == 0.0 ? 0 : table.read(spread, coupon.line, field).value;
  }
  if (kind.standard_error && !is_known(count))
    throw InputError(table.position(coupon.line), "a standard error needs the number of specimens",
                     "Add a column n");
  if (kind.standard_error) deviation *= std::sqrt(count);
  if (!is_known(deviation) && is_known(coupon.*result.value))
    findings.push_back(
        {table.position(coupon.line), "the deviation " + quote(spread) + " cannot be used; value set aside"});
}

/// Uses the breaking load over the section as the strength of a table that states none. Where a stated
/// strength disagrees with it, the lower of the two is used.
void compare_load(const ColumnTable& table, const RowBlock& block, std::size_t row, Coupon& coupon,
                  std::vector<Finding>& findings) {
  // A chosen tolerance, which allows for rounded sizes.
  constexpr Range kAgreement{0.95, 1.05};
  if (!table.has(kLoad)) return;
  if (coupon.loading != Loading::tension && coupon.loading != Loading::compression) {
    if (!is_known(coupon.strength))
      findings.push_back(
          {table.position(coupon.line),
           "the load of a bend or shear test gives no strength without its rig; add the strength"});
    return;
  }
  const std::string_view load = table.text(block, row, kLoad);
  const double stress =
      read_optional(table, coupon.loading == Loading::compression ? magnitude_of(load) : load, coupon.line,
                    kLoad, findings) /
      section_area(table, block, row, findings);
  if (!table.has(kStrength) && kColumns[kStrength].possible.contains(stress)) coupon.strength = stress;
  const double ratio = stress / coupon.strength;
  if (!is_known(ratio) || kAgreement.contains(ratio)) return;
  findings.push_back(
      {table.position(coupon.line),
       fmt::format("load over section is {:.2f} of the stated strength; the lower is used", ratio)});
  coupon.strength = std::min(coupon.strength, stress);
}

std::string label(const ColumnTable& table, const RowBlock& block, std::size_t row, SheetField field) {
  const auto number = parse_number(table.text(block, row, field));
  return number ? format_number(*number, 0) : fold(table.text(block, row, field));
}

void read_results(const ColumnTable& table, const RowBlock& block, std::size_t row,
                  const Deviations& deviations, Coupon& coupon, std::vector<Finding>& findings) {
  coupon.line = block.line(row);
  coupon.print = label(table, block, row, kPrintField);
  coupon.specimen = label(table, block, row, kSpecimenField);
  const double count = read_optional(table, table.text(block, row, kCount), coupon.line, kCount, findings);
  for (std::size_t i = 0; i < kResults.size(); ++i)
    read_result(table, block, row, kResults.at(i), deviations.at(i), count, coupon, findings);
  compare_load(table, block, row, coupon, findings);
  const auto has_deviation = [&](const ResultField& result) { return is_known(coupon.*result.deviation); };
  coupon.count = is_known(count)                                ? static_cast<std::size_t>(count)
                 : std::ranges::any_of(kResults, has_deviation) ? kAssumedCount
                                                                : 1;
}

void describe_columns(const SettingTable& settings, CouponTable& result) {
  const ColumnTable& table = settings.columns();
  for (const Finding& finding : table.findings()) result.findings.push_back(finding);
  table.report_unused(result.findings);
  for (std::size_t field = 0; field < settings.field_count(); ++field) {
    if (table.has(field)) result.columns.emplace_back(table.spec(field).name, table.header_of(field));
  }
  const auto note = [&](const std::string& message) {
    result.findings.push_back({table.header_position(), message});
  };
  if (table.has(kForce) && table.unit_of(kForce) && table.unit_of(kForce)->scale < 0.01)
    note("column " + quote(table.header_of(kForce)) + " is read as gram-force");
  if (!table.has(kCount) && std::ranges::any_of(result.coupons, [](const Coupon& c) { return c.count > 1; }))
    note("there are standard deviations but no column n; each mean is taken as one of 3");
  const auto means_without_deviation = std::ranges::count_if(result.coupons, [](const Coupon& c) {
    return c.count > 1 && is_known(c.strength) && !is_known(c.strength_deviation);
  });
  if (means_without_deviation == 0) return;
  result.cautions.push_back(
      fmt::format("The scatter behind {} is assumed: the table gives no standard deviation.",
                  count_of(static_cast<std::size_t>(means_without_deviation), "mean")));
  note("some means have no standard deviation, so their scatter is assumed");
}

/// A strength of zero may mean "not tested" or "fell apart". Ignoring many of the second kind would give an
/// unsafe card, so many zeros are an error, and a few add a caution.
void account_for_zeros(const std::vector<std::size_t>& lines, CouponTable& result) {
  if (lines.empty()) return;
  if (is_systematic(lines.size(), result.coupons.size()))
    throw InputError({result.source, lines[0]}, "the strength is zero on " + list_lines(lines),
                     "Empty the cell of a coupon that was not tested, "
                     "and give one that fell apart a small strength such as 0.1 MPa");
  result.cautions.push_back(
      fmt::format("A strength of zero on {} of the table was set aside.", list_lines(lines)));
}

}  // namespace

std::span<const ColumnSpec> sheet_columns() { return std::span(kColumns).first(kForce); }

double section_area(const ColumnTable& table, const RowBlock& block, std::size_t row,
                    std::vector<Finding>& findings) {
  const auto read = [&](SheetField field) {
    return read_optional(table, table.text(block, row, field), block.line(row), field, findings);
  };
  const double area = read(kAreaField);
  return is_known(area) ? area : read(kWidthField) * read(kThicknessField);
}

CouponTable read_coupons(const std::filesystem::path& path, SettingOptions options) {
  std::optional<SettingTable> settings(std::in_place, path, options, kColumns);
  CouponTable result{.source = path.string(), .sha256 = sha256_of(path), .factors = options.factors};
  if (force_is_load(settings->columns())) {
    const std::string header = settings->columns().header_of(kForce);
    result.findings.push_back(
        {settings->columns().header_position(), "column " + quote(header) + " is read as the breaking load"});
    options.table.columns.insert(options.table.columns.end(), {{"load", header}, {"force", "none"}});
    settings.emplace(path, options, kColumns);
  }
  if (const std::string header = other_strength_header(settings->columns(), options.table); !header.empty()) {
    options.table.columns.push_back({"strength", header});
    settings.emplace(path, options, kColumns);
  }
  ColumnTable& table = settings->columns();
  if (!table.has(kForce) && !table.has(kModulus) && !table.has(kLoad)) table.require(kStrength);
  const Deviations deviations = bind_deviations(table);
  LoadingColumn loadings(table, kTest, options.table,
                         std::array<std::size_t, 2>{kPrintField, kSpecimenField});
  if (table.has(kStrength))
    loadings.common = find_loading(table.header_of(kStrength)).value_or(Loading::tension);

  ResultTally tally;
  std::vector<std::size_t> zeros;
  std::optional<Finding> first_left_out;
  for (RowBlock block; table.next(block);) {
    for (std::size_t row = 0; row < block.size(); ++row) {
      const Position where = table.position(block.line(row));
      if (++result.rows > kMostCoupons)
        throw InputError(where, "the table has over a million rows", "Split it");
      std::string problem = is_summary_row(block, row) ? "this is a summary of other rows" : "";
      Coupon coupon;
      const std::optional<Loading> loading = loadings.read(block, row);
      if (problem.empty() && !loading) problem = loadings.problem(block, row);
      coupon.loading = loading.value_or(Loading::tension);
      if (problem.empty()) coupon.setting = settings->read(block, row, problem, result.findings);
      if (!problem.empty()) {
        if (!first_left_out) first_left_out = {where, problem};
        result.findings.push_back({where, problem + "; row left out"});
        continue;
      }
      read_results(table, block, row, deviations, coupon, result.findings);
      tally.add(table, block, row, coupon);
      if (parse_number(table.text(block, row, kStrength), table.decimal_mark()) == 0.0)
        zeros.push_back(coupon.line);
      result.coupons.push_back(std::move(coupon));
    }
  }
  if (2 * result.coupons.size() < result.rows) {
    throw InputError(first_left_out->where, "most rows cannot be used, first " + first_left_out->message,
                     "Check the header's units, and fill in the settings in every row");
  }
  tally.report(table, result.findings);
  account_for_zeros(zeros, result);
  describe_columns(*settings, result);
  const auto others = std::ranges::stable_partition(
      result.coupons, [](const Coupon& c) { return c.loading == Loading::tension; });
  result.other_tests.assign(others.begin(), others.end());
  result.coupons.erase(others.begin(), others.end());
  return result;
}

CouponTable read_coupons(const std::filesystem::path& path) { return read_coupons(path, {}); }

}  // namespace beadwise
