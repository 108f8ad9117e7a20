#include "ingest/lab/sensor_line.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "core/text.hpp"

namespace beadwise {
namespace {

std::vector<std::string> cells_of(std::string_view line) {
  for (const char separator : {';', '\t', ','}) {
    if (line.find(separator) != std::string_view::npos) return split(line, separator);
  }
  return split(line, ' ');
}

}  // namespace

SensorLines::SensorLines(std::string_view header, double rate) : rate_(rate) {
  if (!take_header(cells_of(header)))
    throw InputError({}, quote(header) + " lacks a force, or a filament speed or length",
                     "Write it like \"time [ms],force [g],speed [mm/s]\"");
}

bool SensorLines::take_header(const std::vector<std::string>& cells) {
  decltype(columns_) columns(cells.size());
  std::array<bool, kSensorCommand + 1> found{};
  for (std::size_t column = 0; column < cells.size(); ++column) {
    for (std::size_t field = 0; field < found.size() && !columns[column]; ++field) {
      const auto unit =
          found.at(field) ? std::nullopt : unit_in_header(sensor_columns()[field], cells[column]);
      if (unit) columns[column].emplace(static_cast<SensorField>(field), *unit);
      found.at(field) = found.at(field) || unit;
    }
  }
  if (!found[kSensorForce] || !(found[kSensorFeed] || found[kSensorLength])) return false;
  columns_ = std::move(columns);
  return true;
}

std::optional<Reading> SensorLines::read(std::string_view line) {
  const std::vector<std::string> cells = cells_of(trim(line));
  if (cells.empty()) return std::nullopt;
  std::array<double, kSensorCommand + 1> values{kMissing, kMissing, kMissing, kMissing, kMissing};
  bool is_complete = cells.size() == columns_.size();
  for (std::size_t column = 0; is_complete && column < cells.size(); ++column) {
    if (!columns_[column]) continue;
    const auto [field, unit] = *columns_[column];
    const auto number =
        parse_number(cells[column],
                     cells[column].find(',') == std::string::npos ? DecimalMark::point : DecimalMark::comma);
    values.at(field) = number                 ? unit.to_si(*number)
                       : field == kSensorTime ? clock_seconds(cells[column])
                                              : kMissing;
    is_complete = std::abs(values.at(field)) < 1e15;
  }
  if (!is_complete) {
    garbage_ += take_header(cells) ? 0 : 1;
    return std::nullopt;
  }
  // If the clock restarts, is garbled or jumps by over a minute, time advances by one sample period.
  const double elapsed = values[kSensorTime] - std::exchange(last_clock_, values[kSensorTime]);
  const double step = Range{0, 60}.contains(elapsed) ? elapsed : 1 / rate_;
  const double advance = values[kSensorLength] - std::exchange(last_length_, values[kSensorLength]);
  const double feed = is_known(values[kSensorFeed])   ? values[kSensorFeed]
                      : step > 0 && is_known(advance) ? advance / step
                                                      : 0;
  time_ += step;
  return Reading{time_, values[kSensorForce], feed, values[kSensorCommand]};
}

}  // namespace beadwise
