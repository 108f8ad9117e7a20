#include "ingest/coupon_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/checksum.hpp"
#include "core/text.hpp"

namespace beadwise {
namespace {

// clang-format off
enum Field : std::uint8_t {
  kLayerHeight, kNozzle, kSpeed, kAngle, kBeadWidth, kTemperature, kFeed, kSpeedRatio,
  kForce, kStrength, kModulus, kPrint, kSpecimen, kMaterial, kInfill,
};

constexpr std::array<ColumnSpec, 15> kColumns{{
    {"layer_height", Dimension::length, "layer|layerthickness|h|schichthöhe",
     "mm|um", {0.01e-3, 2e-3}, kPossibleLayerHeight},
    {"nozzle", Dimension::length, "nozzlediameter|nozzlesize|nozzledia|nozzlebore|d",
     "mm|um", {0.1e-3, 3e-3}, kPossibleNozzle},
    {"speed", Dimension::speed, "printspeed|printingspeed|printvelocity|velocity|u",
     "mm/s|mm/min", {5e-3, 0.3}, kPossibleSpeed},
    {"angle", Dimension::angle, "orientation|raster|rasterangle|rasterorientation|beadangle|infillangle|θ",
     "°", {}, {-7, 7}},
    {"bead_width", Dimension::length, "extrusionwidth|linewidth|roadwidth|rasterwidth",
     "mm|um", {0.1e-3, 3e-3}, kPossibleNozzle},
    {"temperature", Dimension::temperature,
     "temp|nozzletemperature|nozzletemp|printtemperature|printingtemperature|extrusiontemperature|"
     "extrudertemperature|hotendtemperature|measuredtemperature",
     "°C|K", {kZeroCelsius + 150, kZeroCelsius + 450}, kPossibleTemperature},
    {"filament_speed", Dimension::speed, "measuredfilamentspeed|filamentvelocity|filamentfeed|filamentfeedrate",
     "mm/s|mm/min", {0.2e-3, 12e-3}, {1e-7, 0.5}},
    {"speed_ratio", Dimension::ratio, "sr|filamentspeedratio", "1|%", {0.2, 2}, kPossibleSpeedRatio},
    {"force", Dimension::force, "extrusionforce|filamentforce|feedforce|feedingforce",
     "N|g", {0.5, 60}, {1e-4, 300}},
    {"strength", Dimension::stress,
     kStrengthAliases,
     "MPa", {1e6, 300e6}, {1e4, 2e9}},
    {"modulus", Dimension::stress, "youngsmodulus|youngmodulus|elasticmodulus|tensilemodulus|moduluselasticity|emodulus|e",
     "MPa|GPa", {50e6, 49e9}, {1e6, 300e9}},
    {"print", std::nullopt, "run|printid|printrun|runid|printno|runno|job|build"},
    {"specimen", std::nullopt, "sample|coupon|replicate|specimenid|sampleid|couponid"},
    {"material", std::nullopt, "polymer|filament|filamenttype|materialtype"},
    {"infill", std::nullopt, "infilldensity|infillpercentage|infillpct|infillpercent"},
}};
// clang-format on

constexpr std::array<std::pair<Field, double Setting::*>, 5> kChosen{{{kLayerHeight, &Setting::layer_height},
                                                                      {kNozzle, &Setting::nozzle},
                                                                      {kSpeed, &Setting::speed},
                                                                      {kAngle, &Setting::angle},
                                                                      {kBeadWidth, &Setting::bead_width}}};
constexpr std::array<std::pair<Field, double Setting::*>, 3> kSensed{
    {{kTemperature, &Setting::temperature}, {kFeed, &Setting::feed}, {kSpeedRatio, &Setting::speed_ratio}}};
constexpr std::array<std::pair<Field, double Coupon::*>, 3> kResults{
    {{kForce, &Coupon::force}, {kStrength, &Coupon::strength}, {kModulus, &Coupon::modulus}}};

void require_settings(const ColumnTable& table) {
  for (const Field field : {kLayerHeight, kNozzle, kSpeed, kAngle}) table.require(field);
}

double read_optional(const ColumnTable& table, const RowBlock& block, std::size_t row, Field field,
                     std::vector<Finding>& findings) {
  const CellValue cell = table.read(block, row, field);
  if (!cell.problem.empty())
    findings.push_back({table.position(block.line(row)), cell.problem + "; value set aside"});
  return cell.value;
}

/// The setting of a row, or in `problem` why it has none.
Setting read_setting(const ColumnTable& table, const RowBlock& block, std::size_t row, std::string& problem,
                     std::vector<Finding>& findings) {
  Setting setting;
  for (const auto& [field, member] : kChosen) {
    const CellValue cell = table.read(block, row, field);
    setting.*member = cell.value;
    if (is_known(cell.value) || (field == kBeadWidth && cell.problem.empty())) continue;
    problem = cell.problem.empty() ? fmt::format("{} is empty", kColumns.at(field).name) : cell.problem;
    return setting;
  }
  setting.angle = fold_angle(setting.angle);
  problem = why_unprintable(setting);
  for (const auto& [field, member] : kSensed)
    setting.*member = read_optional(table, block, row, field, findings);
  return setting;
}

/// Counts what each column lacks, so that a fault of the whole column is not reported as many bad rows.
class ResultTally {
 public:
  void add(const ColumnTable& table, const RowBlock& block, std::size_t row, const Coupon& coupon) {
    for (std::size_t i = 0; i < kResults.size(); ++i) {
      if (!table.has(kResults.at(i).first)) continue;
      const bool empty = table.text(block, row, kResults.at(i).first).empty();
      (is_known(coupon.*kResults.at(i).second) ? good_ : empty ? empty_ : bad_).at(i).push_back(coupon.line);
    }
  }

  void report(const ColumnTable& table, std::vector<Finding>& findings) const {
    for (std::size_t i = 0; i < kResults.size(); ++i) {
      const Field field = kResults.at(i).first;
      if (bad_.at(i).size() > good_.at(i).size()) {
        const auto first = std::ranges::find_if(findings, [&](const Finding& finding) {
          return finding.where.line == bad_.at(i)[0] && finding.message.starts_with(kColumns.at(field).name);
        });
        throw InputError(
            first->where,
            fmt::format("most values of column {} cannot be used, first {}", quote(table.header_of(field)),
                        first->message.substr(0, first->message.rfind(';'))),
            fmt::format("Correct its unit, or leave it out with --column {}=none", kColumns.at(field).name));
      }
      if (empty_.at(i).empty()) continue;
      findings.push_back({table.position(0), fmt::format("{} is empty on {}", kColumns.at(field).name,
                                                         list_lines(empty_.at(i)))});
    }
  }

 private:
  std::array<std::vector<std::size_t>, kResults.size()> good_, empty_, bad_;
};

/// Pooling coupons of several polymers or infills would give a strength that none of them has.
void refuse_mixture(const ColumnTable& table, const RowBlock& block, std::size_t row, Field field,
                    std::string& first) {
  const std::string level = fold(table.text(block, row, field));
  if (first.empty()) first = level;
  if (level.empty() || level == first || (parse_number(level) && parse_number(level) == parse_number(first)))
    return;
  throw InputError(
      table.position(block.line(row)),
      fmt::format("the table mixes {} {} and {}", kColumns.at(field).name, quote(first), quote(level)),
      "Fit each from a table of its own");
}

std::string label(const ColumnTable& table, const RowBlock& block, std::size_t row, Field field) {
  const auto number = parse_number(table.text(block, row, field));
  return number ? format_number(*number, 0) : fold(table.text(block, row, field));
}

}  // namespace

CouponTable read_coupons(const std::filesystem::path& path, const TableOptions& options) {
  ColumnTable table(path, kColumns, options);
  require_settings(table);
  if (!table.has(kForce) && !table.has(kModulus)) table.require(kStrength);

  CouponTable result{path.string(), sha256_of(path)};
  ResultTally tally;
  std::string material;
  std::string infill;
  for (RowBlock block; table.next(block);) {
    for (std::size_t row = 0; row < block.size(); ++row) {
      const Position where = table.position(block.line(row));
      if (++result.rows > kMostCoupons)
        throw InputError(where, "the table has over a million rows", "Split it");
      std::string problem = is_summary_row(block, row) ? "this sums up other rows" : "";
      Coupon coupon;
      if (problem.empty()) coupon.setting = read_setting(table, block, row, problem, result.findings);
      if (!problem.empty()) {
        result.findings.push_back({where, problem + "; row left out"});
        continue;
      }
      refuse_mixture(table, block, row, kMaterial, material);
      refuse_mixture(table, block, row, kInfill, infill);
      for (const auto& [field, member] : kResults)
        coupon.*member = read_optional(table, block, row, field, result.findings);
      coupon.print = label(table, block, row, kPrint);
      coupon.specimen = label(table, block, row, kSpecimen);
      coupon.line = where.line;
      tally.add(table, block, row, coupon);
      result.coupons.push_back(std::move(coupon));
    }
  }
  if (result.rows == 0)
    throw InputError(table.header_position(), "the table has no rows", "Add a row for each coupon");
  if (2 * result.coupons.size() < result.rows) {
    const auto first = std::ranges::find_if(result.findings,
                                            [](const Finding& f) { return f.message.ends_with("left out"); });
    throw InputError(first->where,
                     "most rows cannot be used, first " + first->message.substr(0, first->message.rfind(';')),
                     "Check the header's units, and give every row its own settings");
  }
  tally.report(table, result.findings);
  for (const Finding& finding : table.findings()) result.findings.push_back(finding);
  table.report_unused(result.findings);
  for (std::size_t field = 0; field < kColumns.size(); ++field) {
    if (table.has(field)) result.columns.emplace_back(kColumns.at(field).name, table.header_of(field));
  }
  return result;
}

SettingTable::SettingTable(const std::filesystem::path& path, const TableOptions& options)
    : table_(path, std::span(kColumns).first(kForce), options) {
  require_settings(table_);
}

Setting SettingTable::read(const RowBlock& block, std::size_t row, std::vector<Finding>& findings) const {
  std::string problem;
  const Setting setting = read_setting(table_, block, row, problem, findings);
  if (problem.empty()) return setting;
  throw InputError(table_.position(block.line(row)), problem,
                   "Correct the value or its unit, or remove the row");
}

}  // namespace beadwise
