#include "ingest/lab/sensor_log_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/numeric/statistics.hpp"
#include "core/text.hpp"
#include "materials/tables/shared_columns.hpp"

namespace beadwise {
namespace {

// clang-format off
constexpr std::array<ColumnSpec, 9> kColumns{{
    {"time", Dimension::time, "t|timestamp|elapsed|elapsedtime|datetime|zeit", "s"},
    {"force", Dimension::force, "extrusionforce|filamentforce|feedforce|feedingforce|load|loadcell|f|kraft", "N|g", {0.5, 60}},
    {"filament_speed", Dimension::speed,
     "measuredfilamentspeed|filamentvelocity|filamentfeed|filamentfeedrate|speed|velocity|measuredspeed|encoderspeed",
     "mm/s|mm/min", {0.2e-3, 12e-3}},
    {"filament_length", Dimension::length, "length|encoder|encoderlength|encoderposition|distance|position|extrudedlength", "mm|m"},
    {"commanded_speed", Dimension::speed, "commandedfilamentspeed|commandedfeed|setspeed|targetspeed|feedrate", "mm/s|mm/min", {0.2e-3, 12e-3}},
    {"slip", Dimension::ratio, "slippage", "%"},
    {"temperature", Dimension::temperature, kTemperatureAliases, "°C|K", {kZeroCelsius + 10, kZeroCelsius + 420}},
    {"diameter", Dimension::length, "filamentdiameter|od|odmajor", "mm"},
    {"ovality", Dimension::ratio, "filamentovality", "1"},
}};
// clang-format on

constexpr double kDay = 86'400;

/// Replaces each missing reading by the previous one, or by the first reading at the start. A channel without
/// any reading is emptied.
void fill_gaps(std::vector<double>& values) {
  const auto first = std::ranges::find_if(values, is_known);
  if (first == values.end()) return values.clear();
  double last = *first;
  for (double& value : values) last = value = is_known(value) ? value : last;
}

/// Sets the sample rate from the median time step. Times of day are first made continuous across midnight.
void find_rate(SensorLog& log, const ColumnTable& table, bool is_time_of_day) {
  for (std::size_t i = 1; is_time_of_day && i < log.time.size(); ++i)
    log.time[i] += kDay * std::round((log.time[i - 1] - log.time[i]) / kDay);
  // A clock that ticks in whole seconds repeats its value, so each step is averaged over several samples.
  const std::size_t stride = std::min<std::size_t>(log.time.size() / 2, 100);
  std::vector<double> steps;
  for (std::size_t i = 0; i + stride < log.time.size() && steps.size() < 2000; i += stride)
    steps.push_back((log.time[i + stride] - log.time[i]) / static_cast<double>(stride));
  const double step = median(steps);
  const std::string header = quote(table.header_of(kSensorTime));
  if (!(step >= 1e-6))
    throw InputError(table.header_position(), "the times of " + header + " do not rise",
                     "Sort the log, or leave them out with " + parameter("columns", "time=none"));
  // A chosen limit, in seconds. A longer step more likely means that milliseconds were read as seconds.
  constexpr double kLongestSampleStep = 2.5;
  if (step > kLongestSampleStep) {
    throw InputError(table.header_position(),
                     fmt::format("the samples are {} s apart by {}", format_number(step), header),
                     "If it is in milliseconds, say so in the header, like \"time [ms]\"");
  }
  log.rate = 1 / step;
}

std::vector<double> speed_from(std::vector<double> length, double rate) {
  for (std::size_t i = length.size() - 1; i > 0; --i) length[i] = (length[i] - length[i - 1]) * rate;
  length[0] = length[1];
  return length;
}

}  // namespace

std::span<const ColumnSpec> sensor_columns() { return kColumns; }

double clock_seconds(std::string_view text) {
  const std::size_t colon = text.find(':');
  if (colon == std::string_view::npos || colon == 0) return kMissing;
  text.remove_prefix(text.find_last_not_of("0123456789", colon - 1) + 1);
  const std::vector<std::string> parts = split(text.substr(0, text.find_first_not_of("0123456789:.,")), ':');
  double seconds = 0;
  for (std::string part : parts) {
    std::ranges::replace(part, ',', '.');
    seconds = 60 * seconds + parse_machine_number(part).value_or(kMissing);
  }
  const std::string rest = fold(text.substr(std::min(text.find_first_not_of("0123456789:.,"), text.size())));
  if (rest.starts_with("am") || rest.starts_with("pm"))
    seconds = std::fmod(seconds, kDay / 2) + (rest[0] == 'p' ? kDay / 2 : 0);
  return parts.size() == 2 || parts.size() == 3 ? seconds : kMissing;
}

SensorLog read_sensor_log(const std::filesystem::path& path, const TableOptions& options, double rate) {
  constexpr double kAssumedRate = 5;  // In Hz. A chosen default, which a finding reports.
  constexpr std::size_t kFewestSamples = 10;
  ColumnTable table(path, kColumns, options);
  table.require(kSensorForce);
  std::vector<std::size_t> fields;
  for (std::size_t field = 0; field < kColumns.size(); ++field) {
    if (table.has(field) && !(field == kSensorLength && table.has(kSensorFeed))) fields.push_back(field);
  }
  std::array<std::vector<std::size_t>, kColumns.size()> gaps;
  bool is_time_of_day = false;
  std::vector<std::vector<double>> values =
      table.read_all(fields, [&](const RowBlock& block, std::size_t row, std::size_t field) {
        const double seconds = field == kSensorTime ? clock_seconds(table.text(block, row, field)) : kMissing;
        is_time_of_day = is_time_of_day || is_known(seconds);
        if (!is_known(seconds)) gaps.at(field).push_back(block.line(row));
        return seconds;
      });

  SensorLog log{.source = path.string(), .rate = rate, .findings = table.findings()};
  table.report_unused(log.findings);
  std::vector<double> length;
  const std::array channels{&log.time, &log.force,       &log.feed,     &length,     &log.commanded_feed,
                            &log.slip, &log.temperature, &log.diameter, &log.ovality};
  for (std::size_t k = 0; k < fields.size(); ++k) {
    const auto& lines = gaps.at(fields[k]);
    if (fields[k] == kSensorForce &&
        values[k].size() - lines.size() < std::max(kFewestSamples, lines.size() / 10))
      throw InputError(table.position(lines.empty() ? 0 : lines[0]),
                       "the log has too few readings of the force", "Check its column and the decimal mark");
    if (!lines.empty()) {
      fill_gaps(values[k]);
      log.findings.push_back(
          {table.position(0), fmt::format("{} is not a number on {}; the previous reading is used",
                                          kColumns.at(fields[k]).name, list_lines(lines))});
    }
    *channels.at(fields[k]) = std::move(values[k]);
  }
  if (!log.time.empty()) find_rate(log, table, is_time_of_day);
  if (!is_known(log.rate)) {
    if (!length.empty())
      throw InputError(table.header_position(), "the log has a length but no time",
                       "Give " + parameter("sample_rate"));
    log.rate = kAssumedRate;
    log.findings.push_back(finding_with_parameters(
        table.position(0),
        "there is no time column; 5 Hz is assumed unless " + parameter("sample_rate") + " says otherwise"));
  }
  if (!length.empty()) log.feed = speed_from(std::move(length), log.rate);
  return log;
}

}  // namespace beadwise
