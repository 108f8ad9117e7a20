#include "ingest/lab/extrusion_test_table.hpp"

#include <algorithm>
#include <array>

#include "core/text.hpp"
#include "ingest/lab/sensor_log_file.hpp"
#include "materials/setting.hpp"
#include "materials/tables/shared_columns.hpp"

namespace beadwise {
namespace {

constexpr std::size_t kMostRows = 1'000'000;

// clang-format off
constexpr ColumnSpec kTemperature{"temperature", Dimension::temperature, kTemperatureAliases,
                                  "°C|K", {kZeroCelsius + 120, kZeroCelsius + 450}, kPossibleTemperature};
constexpr ColumnSpec kNozzle{"nozzle", Dimension::length, "nozzlediameter|nozzlesize", "mm|um", {0.1e-3, 3e-3}, kPossibleNozzle};
constexpr Range kPossibleSweepFeed{1e-6, 0.5};

/// In each table, the columns that every row needs come first.
constexpr std::array<ColumnSpec, 5> kSweep{{
    kTemperature, kNozzle, {"force", Dimension::force, kForceAliases, "N|g", {0.5, 60}, {1e-3, 2000}},
    {"filament_speed", Dimension::speed, "measuredfilamentspeed|filamentvelocity|speed|measuredspeed|feed",
     "mm/s|mm/min", {0.2e-3, 12e-3}, kPossibleSweepFeed},
    {"commanded_speed", Dimension::speed, "commandedfeed|setspeed|feedrate", "mm/s|mm/min", {0.2e-3, 12e-3}, kPossibleSweepFeed}}};
constexpr std::array<ColumnSpec, 4> kFlow{{
    kTemperature, kNozzle,
    {"flow", Dimension::volume_rate, "commandedflow|flowrate|volumetricflow|volumetricspeed|volumetricflowrate", "mm3/s", {}, {1e-12, 1e-5}},
    {"mass", Dimension::mass, "extrudedmass|weight|extrudedweight", "g", {}, {1e-9, 10}}}};
constexpr std::array<ColumnSpec, 3> kRheometer{{
    kTemperature, {"shear_rate", Dimension::rate, "rate|frequency|angularfrequency|omega|ω|correctedshearrate|trueshearrate", "1/s", {}, {1e-6, 1e7}},
    {"viscosity", Dimension::viscosity, "complexviscosity|shearviscosity|eta|η|correctedviscosity|trueviscosity", "Pa s", {}, {1e-2, 1e9}}}};
// clang-format on

/// Drops the mappings of fields that are not in `specs`: one column map serves all kinds of test table.
TableOptions options_for(TableOptions options, std::span<const ColumnSpec> specs) {
  std::erase_if(options.columns, [&](const ColumnMapping& mapping) {
    return std::ranges::find(specs, fold(mapping.field), &ColumnSpec::name) == specs.end();
  });
  return options;
}

/// The rows whose first `needed` fields all hold possible values, in SI.
template <std::size_t Count>
std::vector<std::array<double, Count>> read_rows(const std::filesystem::path& path,
                                                 const TableOptions& options,
                                                 const std::array<ColumnSpec, Count>& specs,
                                                 std::size_t needed, const ExtrusionPoint& common,
                                                 std::vector<Finding>& findings) {
  ColumnTable table(path, specs, options_for(options, specs));
  std::array<double, Count> defaults{};
  for (std::size_t field = 0; field < Count; ++field) {
    const std::string_view name = specs.at(field).name;
    defaults.at(field) = name == kTemperature.name ? common.temperature
                         : name == kNozzle.name    ? common.nozzle
                                                   : kMissing;
    // A frequency in Hz becomes an angular frequency, which stands for the shear rate (Cox-Merz).
    if (name == "shear_rate" && table.has(field) &&
        fold(table.full_header(table.column_of(field))).find("hz") != std::string::npos)
      table.bind(field, table.column_of(field), Unit{2 * std::numbers::pi * table.unit_of(field)->scale});
    if (table.has(field) || is_known(defaults.at(field)) || field >= needed) continue;
    if (name == kTemperature.name || name == kNozzle.name)
      throw InputError(table.header_position(), "the table states no " + std::string(name),
                       "Give it with " + parameter(name));
    table.require(field);
  }
  std::vector<std::array<double, Count>> rows;
  std::vector<std::size_t> bad;
  std::string first_problem;
  for (RowBlock block; table.next(block);) {
    for (std::size_t row = 0; row < block.size(); ++row) {
      std::array<double, Count> values = defaults;
      std::string problem;
      for (std::size_t field = 0; field < Count; ++field) {
        if (!table.has(field)) continue;
        const CellValue cell = table.read(block, row, field);
        values.at(field) = cell.value;
        if (field < needed && !is_known(cell.value))
          problem = cell.problem.empty() ? std::string(specs.at(field).name) + " is empty" : cell.problem;
      }
      if (problem.empty())
        rows.push_back(values);
      else
        bad.push_back(block.line(row));
      if (first_problem.empty()) first_problem = problem;
    }
    if (rows.size() > kMostRows)
      throw InputError(table.position(0), "the table has over a million rows", "Keep fewer rows");
  }
  if (bad.size() > rows.size())
    throw InputError(table.position(bad[0]), "most rows cannot be used, first " + first_problem,
                     "Check the header's units");
  if (!bad.empty())
    findings.push_back({table.position(0), "left out " + list_lines(bad) + ", first as " + first_problem});
  for (const Finding& finding : table.findings()) findings.push_back(finding);
  table.report_unused(findings);
  return rows;
}

}  // namespace

std::vector<ExtrusionPoint> read_sweep(const std::filesystem::path& path, const TableOptions& options,
                                       const ExtrusionPoint& common, std::vector<Finding>& findings) {
  std::vector<ExtrusionPoint> points;
  for (const auto& [temperature, nozzle, force, feed, command] :
       read_rows(path, options, kSweep, 4, common, findings))
    points.push_back({temperature, nozzle, feed, force, command});
  return points;
}

std::vector<ExtrusionPoint> read_flow_test(const std::filesystem::path& path, const TableOptions& options,
                                           const ExtrusionPoint& common, std::vector<Finding>& findings) {
  std::vector<ExtrusionPoint> points;
  for (const auto& [temperature, nozzle, flow, mass] : read_rows(path, options, kFlow, 4, common, findings))
    points.push_back({.temperature = temperature, .nozzle = nozzle, .commanded_flow = flow, .mass = mass});
  return points;
}

std::vector<RheometerPoint> read_rheometer(const std::filesystem::path& path, const TableOptions& options,
                                           const ExtrusionPoint& common, std::vector<Finding>& findings) {
  std::vector<RheometerPoint> points;
  for (const auto& [temperature, rate, viscosity] : read_rows(path, options, kRheometer, 3, common, findings))
    points.push_back({temperature, rate, viscosity});
  return points;
}

bool is_timed(const std::filesystem::path& path, const TableOptions& options) {
  constexpr std::size_t kFewestSamples = 100;
  ColumnTable table(path, sensor_columns(), options_for(options, sensor_columns()));
  return table.has(kSensorTime) && table.first_block().size() >= kFewestSamples;
}

}  // namespace beadwise
