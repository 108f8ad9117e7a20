#include "ingest/lab/tensile_export.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "core/text.hpp"
#include "core/units.hpp"
#include "io/tables/header_name.hpp"
#include "io/tables/table_reader.hpp"

namespace beadwise {
namespace {

constexpr std::size_t kLeastReadings = 10;

// Fragments of column and field names in the languages of the common machines, separated by bars.
// Polish words end before their first accented letter, which a file in Windows-1250 does not keep.
constexpr std::string_view kWidth = "width|breite|largeur|szeroko|ancho|larghezza";
constexpr std::string_view kThickness = "thickness|dicke|épaisseur|grubo|espesor|spessore";
constexpr std::string_view kArea = "area|querschnitt|section|przekr";
constexpr std::string_view kGrips = "grip|einspann|entre mors";
constexpr std::string_view kModulus = "modu|módulo";
constexpr std::string_view kPeak = "max|peak|strength|festigkeit";
constexpr std::string_view kSummary = "at|bruch|break";
constexpr std::string_view kCrosshead =
    "displacement|crosshead|extension)|travers|stroke|nominal|przemieszcz";
constexpr std::string_view kNotAxial = "poisson|transverse|lateral|quer|breite|true|wahre";
constexpr std::string_view kStrain = "strain|dehnung|déformation|allongement|elongation|odkszta|deforma";
constexpr std::string_view kExtensometer = "extensom|ekstensom|feindehn";
constexpr std::string_view kNotEngineeringStress = "true|wahre|modul";
constexpr std::string_view kNotSection =
    "layer|line|bead|extrusion|raster|wall|shell|final|after|grip|tab|overall|reduction|schicht|bahn|bruch|"
    "nach|couche";

/// Whether the name contains one of the fragments in `words`. "at" counts only as a whole word.
bool mentions(std::string_view name, std::string_view words) {
  const std::string text = fold(name);
  return std::ranges::any_of(split(words, '|'), [&](const std::string& word) {
    return text.find(word == "at" ? " at " : word) != std::string::npos;
  });
}

/// The name and unit of a column, or of a named value on a line such as `Width, 10.1, mm`.
struct Channel {
  std::string name;
  std::string unit;

  [[nodiscard]] std::optional<Unit> measures(Dimension dimension) const {
    if (unit == "-" && dimension == Dimension::ratio && mentions(name, kStrain)) return Unit();
    return unit.empty() || unit == "-" || parse_number(unit) ? std::nullopt : find_unit(unit, dimension);
  }
};

Channel channel_of(std::string_view header, std::string_view unit_cell) {
  Channel channel{std::string(header), unit_cell == "-" ? "" : bare_unit(unit_cell)};
  for (const HeaderReading& reading : read_header(header)) {
    const Channel candidate{channel.name, reading.unit};
    const bool is_unit = std::ranges::any_of(
        std::array{Dimension::force, Dimension::stress, Dimension::length, Dimension::area, Dimension::ratio},
        [&](Dimension dimension) { return candidate.measures(dimension).has_value(); });
    if (channel.unit.empty() && is_unit) channel = candidate;
  }
  if (channel.unit.empty() && unit_cell == "-") channel.unit = "-";
  return channel;
}

/// Stores a named value in the record if it is a size of the specimen or one of the machine's results.
/// `sides` are the width and thickness.
void take_named_value(const Channel& channel, double value, TensileRecord& record,
                      std::array<double, 2>& sides) {
  const auto take = [&](std::string_view words, Dimension dimension, double& target) {
    const auto unit = channel.measures(dimension);
    if (unit && value > 0 && mentions(channel.name, words)) target = unit->to_si(value);
  };
  const auto take_section = [&](std::string_view words, Dimension dimension, double& target) {
    const double before = target;
    if (!mentions(channel.name, kNotSection)) take(words, dimension, target);
    if (!(std::abs(target / before - 1) > 1e-6)) return;
    record.section_is_ambiguous = true;
    record.findings.push_back({{}, quote(channel.name) + " contradicts an earlier size of the section"});
  };
  take_section(kWidth, Dimension::length, sides[0]);
  take_section(kThickness, Dimension::length, sides[1]);
  take_section(kArea, Dimension::area, record.area);
  take(kGrips, Dimension::length, record.grip_distance);
  take(kPeak, Dimension::force, record.machine_force);
  take(mentions(channel.name, kModulus) ? kModulus : kPeak, Dimension::stress,
       mentions(channel.name, kModulus) ? record.machine_modulus : record.machine_strength);
}

class ExportReader {
 public:
  ExportReader(const std::filesystem::path& path, const std::vector<std::string>& column_units)
      : name_(path.string()),
        table_(read_loose_table(path)),
        rows_(table_.rows),
        column_units_(column_units) {}

  std::vector<TensileRecord> read() {
    for (std::size_t row = 0; row < rows_.size();) {
      std::size_t end = row;
      while (end < rows_.size() && is_numeric_row(rows_, end)) ++end;
      if (end == row) {
        read_named_value(end++);
      } else {
        read_block(row, end);
      }
      row = end;
    }
    if (records_.empty()) {
      throw InputError({name_}, "no curve of force or stress was found",
                       "Export the raw data with their units, or give " + parameter("column_units", "N,mm") +
                           " for a file without a header");
    }
    // A table of results has a row for each curve, in order.
    for (std::size_t i = 0; i < records_.size(); ++i) {
      std::array sides = sides_[i];
      for (const auto& results : result_tables_) {
        if (results.size() != records_.size()) continue;
        for (const auto& [channel, value] : results[i]) take_named_value(channel, value, records_[i], sides);
      }
      if (!is_known(records_[i].area)) records_[i].area = sides[0] * sides[1];
      if (records_[i].section_is_ambiguous) records_[i].area = kMissing;
    }
    return std::move(records_);
  }

 private:
  /// The number in a cell. Missing for text, and for a number that contradicts the file's decimal mark, which
  /// means that a spreadsheet has mangled it.
  [[nodiscard]] double number(std::size_t row, std::size_t column) const {
    const std::string_view cell = rows_.cell(row, column);
    const bool mark_is_known = table_.mark == DecimalMark::point || table_.mark == DecimalMark::comma;
    const bool suspect =
        mark_is_known && cell.find(table_.mark == DecimalMark::comma ? '.' : ',') != std::string_view::npos;
    if (suspect || std::ranges::count(cell, ',') > 1) {
      if (const DecimalMark shown = decimal_mark_shown(cell);
          shown != DecimalMark::unknown && shown != table_.mark)
        return kMissing;
    }
    return parse_number(cell, table_.mark).value_or(kMissing);
  }

  void read_named_value(std::size_t row) {
    if (rows_.width(row) < 2 || rows_.width(row) > 3 || !is_known(number(row, 1))) return;
    take_named_value(channel_of(rows_.cell(row, 0), rows_.cell(row, 2)), number(row, 1), stated_,
                     stated_sides_);
  }

  [[nodiscard]] std::vector<Channel> channels_above(std::size_t first) const {
    std::vector<Channel> channels;
    channels.reserve(column_units_.size());
    for (const std::string& unit : column_units_) channels.push_back({"", unit});
    if (!channels.empty() || first == 0) return channels;
    const std::vector<std::string> above = rows_.cells(first - 1);
    const bool units_row = std::ranges::any_of(above, [](const std::string& cell) {
      const Channel channel{"", bare_unit(cell)};
      return cell == "-" || channel.measures(Dimension::force) || channel.measures(Dimension::stress) ||
             channel.measures(Dimension::length);
    });
    for (std::size_t column = 0; column < above.size(); ++column) {
      channels.push_back(units_row ? channel_of(first > 1 ? rows_.cell(first - 2, column) : "", above[column])
                                   : channel_of(above[column], ""));
    }
    return channels;
  }

  /// Reads consecutive rows of numbers, which are either curves or a table of the machine's results.
  void read_block(std::size_t begin, std::size_t end) {
    const std::vector<Channel> channels = channels_above(begin);
    const auto is_load = [](const Channel& channel) {
      return (channel.measures(Dimension::force) || channel.measures(Dimension::stress)) &&
             !mentions(channel.name, kSummary) && !mentions(channel.name, kModulus) &&
             !mentions(channel.name, kPeak);
    };
    const auto count = static_cast<std::size_t>(std::ranges::count_if(channels, is_load));
    if (count > 0 && end - begin >= kLeastReadings) return read_curves(channels, begin, end);
    if (count > 0 || (!records_.empty() && channels.size() < 2)) {
      throw InputError({name_, rows_.line(begin)},
                       "the readings here are too few for a curve, or follow a line that breaks one",
                       "Remove that line, or these readings");
    }
    auto& results = result_tables_.emplace_back();
    for (std::size_t row = begin; row < end && end - begin < 1000; ++row) {
      auto& values = results.emplace_back();
      for (std::size_t column = 0; column < channels.size(); ++column)
        values.emplace_back(channels[column], number(row, column));
    }
    if (end - begin >= kLeastReadings && !records_.empty() &&
        std::ranges::none_of(channels, [](const Channel& c) { return !c.unit.empty(); })) {
      throw InputError({name_, rows_.line(begin - 1)},
                       "this line breaks the readings, and those below it have no units",
                       "Correct or remove it");
    }
  }

  /// Reads the curves in one block of rows. Specimens that stand side by side are told apart by their
  /// repeated headers.
  void read_curves(const std::vector<Channel>& channels, std::size_t begin, std::size_t end) {
    const auto has_reading = [&](std::size_t column) {
      return !channels[column].unit.empty() && is_known(number(end, column));
    };
    for (std::size_t column = 0; end < rows_.size() && column < channels.size(); ++column) {
      if (rows_.line(end) > rows_.line(end - 1) + 1 || rows_.width(end) > channels.size() ||
          !has_reading(column))
        continue;
      throw InputError({name_, rows_.line(end)}, "this reading is incomplete, and may be the peak",
                       "Correct or remove it");
    }
    std::size_t period = 2;
    const auto repeats = [&](std::size_t step) {
      return !channels[0].name.empty() && channels.size() > step && channels[step].name == channels[0].name &&
             channels[step].unit == channels[0].unit;
    };
    while (period < channels.size() && !repeats(period)) ++period;
    for (std::size_t first = 0; first < channels.size(); first += period) {
      const std::size_t last = std::min(first + period, channels.size());
      std::size_t stop = end;
      while (period < channels.size() && stop > begin && rows_.cell(stop - 1, first).empty()) --stop;
      read_curve(channels, {first, last}, begin, stop);
    }
    // What was stated above this curve does not hold for the next.
    stated_ = {};
    stated_sides_ = {kMissing, kMissing};
  }

  void read_curve(const std::vector<Channel>& channels, std::array<std::size_t, 2> columns, std::size_t begin,
                  std::size_t end) {
    const auto find = [&](Dimension dimension, std::string_view named, std::string_view unless) {
      std::vector<std::size_t> found;
      for (std::size_t column = columns[0]; column < columns[1]; ++column) {
        const Channel& channel = channels[column];
        const bool blank = rows_.cell(begin, column).empty() && rows_.cell(end - 1, column).empty();
        const bool wanted = named.empty() || channel.name.empty() || mentions(channel.name, named);
        if (channel.measures(dimension) && !blank && wanted && !mentions(channel.name, unless))
          found.push_back(column);
      }
      return found;
    };
    TensileRecord shared = stated_;
    shared.line = rows_.line(begin);
    const auto read_first = [&](Dimension dimension, std::string_view named, std::string_view unless,
                                std::vector<double>& values) {
      for (const std::size_t column : find(dimension, named, unless)) {
        if (values.empty())
          values =
              read_channel(column, *channels[column].measures(dimension), begin, end, false, shared.findings);
      }
    };
    read_first(Dimension::length, "", fmt::format("{}|{}", kWidth, kExtensometer), shared.displacement);
    if (!channels[columns[0]].name.empty())
      read_first(Dimension::length, kExtensometer, kNotAxial, shared.extension);
    read_first(Dimension::ratio, kStrain, fmt::format("{}|{}", kNotAxial, kCrosshead), shared.strain);
    shared.strain_is_crosshead = shared.strain.empty();
    read_first(Dimension::ratio, kStrain, kNotAxial, shared.strain);
    for (std::size_t column = columns[0]; column < columns[1] && shared.strain.empty(); ++column) {
      const Channel& channel = channels[column];
      if (!channel.measures(Dimension::ratio) && !(channel.unit.empty() && mentions(channel.name, kStrain)))
        continue;
      shared.findings.push_back(
          {{}, "column " + quote(channel.name) + " is not used; give a strain a header like Strain [%]"});
    }

    // Several loads beside one strain or time are several specimens.
    const std::vector<std::size_t> forces = find(Dimension::force, "", "");
    const std::vector<std::size_t> stresses = find(Dimension::stress, "", kNotEngineeringStress);
    const std::size_t count = std::max(forces.size(), stresses.size());
    for (std::size_t i = 0; i < count; ++i) {
      TensileRecord& record = records_.emplace_back(shared);
      sides_.push_back(stated_sides_);
      const auto read_load = [&](const std::vector<std::size_t>& load_columns, Dimension dimension,
                                 std::vector<double>& values) {
        if (load_columns.size() < count) return;
        values = read_channel(load_columns[i], *channels[load_columns[i]].measures(dimension), begin, end,
                              true, record.findings);
        if (count > 1)
          record.findings.push_back({{}, "from column " + quote(channels[load_columns[i]].name)});
      };
      read_load(forces, Dimension::force, record.force);
      read_load(stresses, Dimension::stress, record.stress);
    }
  }

  /// Reads one column in SI. An unreadable cell in a load column is an error, because it may be the peak. Any
  /// other column with such a cell is reported and returned empty.
  std::vector<double> read_channel(std::size_t column, const Unit& unit, std::size_t begin, std::size_t end,
                                   bool is_load, std::vector<Finding>& findings) const {
    std::vector<double> values;
    values.reserve(end - begin);
    for (std::size_t row = begin; row < end; ++row) {
      values.push_back(unit.to_si(number(row, column)));
      if (std::abs(values.back()) < 1e15) continue;
      const Position where{name_, rows_.line(row)};
      const std::string problem =
          fmt::format("{} in column {} is not a plain number", quote(rows_.cell(row, column)), column + 1);
      if (is_load)
        throw InputError(where, problem, "Export the file again, without a spreadsheet in between");
      findings.push_back({where, problem + "; column not used"});
      return {};
    }
    return values;
  }

  std::string name_;
  LooseTable table_;
  const RowBlock& rows_;
  const std::vector<std::string>& column_units_;
  TensileRecord stated_;                                    ///< The named values above the next curve.
  std::array<double, 2> stated_sides_{kMissing, kMissing};  ///< Width and thickness.
  std::vector<TensileRecord> records_;
  std::vector<std::array<double, 2>> sides_;  ///< The width and thickness of each record.
  std::vector<std::vector<std::vector<std::pair<Channel, double>>>> result_tables_;
};

}  // namespace

std::vector<TensileRecord> read_tensile_export(const std::filesystem::path& path,
                                               const std::vector<std::string>& column_units) {
  return ExportReader(path, column_units).read();
}

}  // namespace beadwise
