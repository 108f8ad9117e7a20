#include "ingest/gcode/gcode_file.hpp"

#include <algorithm>
#include <array>
#include <bitset>
#include <set>
#include <utility>

#include "core/text.hpp"
#include "ingest/gcode/gcode_words.hpp"
#include "ingest/gcode/slicer_notes.hpp"
#include "io/line_reader.hpp"

namespace beadwise {
namespace {

constexpr std::size_t kTools = 64;
constexpr double kPi = std::numbers::pi;

// The values below are chosen, not measured.

/// The speed and acceleration until the file sets them. They affect only beads without a feed rate, and the
/// estimated times.
constexpr double kDefaultSpeed = 25 * kMillimetre;
constexpr double kDefaultAcceleration = 1.5;
/// The bead height where neither the comments nor the steps in Z give a plausible one.
constexpr double kDefaultHeight = 0.2 * kMillimetre;
/// A bead height above this multiple of the nominal layer height is implausible.
constexpr double kMostNominalHeights = 3;
/// The temperature of a nozzle whose heater is off.
constexpr double kRoomCelsius = 20;
/// The assumed length of a pause for the user: long enough for the layer to cool completely.
constexpr double kPauseSeconds = 600;

/// The chords of an arc span at most this angle or this length, whichever is more. Shorter chords follow the
/// arc better, but make more beads.
constexpr double kChordAngle = 3 * kDegree;
constexpr double kChordLength = 0.2 * kMillimetre;

/// A layer is missing if the step in Z grows by over the first factor while the filament per length grows by
/// less than the second. A layer that is really twice as tall would double both.
constexpr double kSkippedLayerRise = 1.8;
constexpr double kSkippedLayerFilament = 1.4;

/// Executes a G-code file line by line, tracking the printer's state, and passes each bead to a sink.
class Interpreter {
 public:
  Interpreter(const std::filesystem::path& path, const std::function<void(const Extrusion&)>& sink)
      : reader_(path), sink_(sink), summary_{path.string()} {
    temperatures_.fill(kMissing);
  }

  GcodeSummary run() {
    for (std::string_view line; reader_.next(line);) {
      const std::size_t comment = line.find(';');
      const std::string_view code = trim(line.substr(0, comment));
      if (!code.empty()) {
        execute(code);
      } else if (comment != std::string_view::npos) {
        notes_.read(line.substr(comment + 1));
      }
    }
    if (summary_.filament == 0)
      throw InputError({summary_.source}, "the file extrudes nothing", "Give the G-code that a slicer wrote");
    describe_tools();
    return std::move(summary_);
  }

 private:
  [[noreturn]] void refuse(const std::string& problem) const {
    throw InputError(reader_.where(), problem, "Export the file from the slicer again");
  }

  void execute(std::string_view line) {
    auto [letter, number] = take_command(line);
    if (letter == 'N') {
      line = trim(line);
      if (!line.empty()) std::tie(letter, number) = take_command(line);
    }
    if (letter == 'G' && number <= 3) {
      if (!words_.read(line)) refuse("the move " + quote(trim(line)) + " cannot be read");
      return move(number);
    }
    if (letter == 'T' && number < static_cast<int>(kTools))
      return select_tool(static_cast<std::size_t>(number));
    if (letter == 0) return execute_macro(to_upper(line));
    words_.read(line);
    if (letter == 'G') execute_g(number);
    if (letter == 'M') execute_m(number, line);
  }

  /// A tool that no command has heated by its number is taken to share the nozzle of the previous tool.
  void select_tool(std::size_t tool) {
    if (!heated_by_number_[tool]) temperatures_[tool] = temperatures_[tool_];
    tool_ = tool;
  }

  /// Sets the temperature of a tool, or of the current one if `tool` is negative. A temperature of zero
  /// before the second layer counts as unknown, because slicers write that to leave the heating to a start
  /// macro.
  void set_temperature(double tool, double celsius) {
    const bool named = tool >= 0 && tool < kTools;
    if (named) heated_by_number_.set(static_cast<std::size_t>(tool));
    if (is_known(celsius))
      temperatures_[named ? static_cast<std::size_t>(tool) : tool_] =
          celsius > 0 || layer_ > 0 ? std::max(celsius, kRoomCelsius) + kZeroCelsius : kMissing;
  }

  /// A pause lengthens the layer time, which governs healing, but not the estimated time of the print.
  void pause() { layer_start_ -= kPauseSeconds; }

  /// Takes temperatures, pauses and accelerations from Klipper's commands and start macros.
  void execute_macro(const std::string& line) {
    const auto value = [&](std::string_view key) {
      const std::size_t at = line.find(key);
      if (at == std::string::npos) return kMissing;
      return parse_machine_number(
                 std::string_view(line).substr(0, line.find(' ', at + 1)).substr(at + key.size()))
          .value_or(kMissing);
    };
    for (const std::string_view key : {" EXTRUDER_TEMP=", " EXTRUDER=", " HOTEND="})
      set_temperature(-1, value(key));
    if (line == "PAUSE") pause();
    if (line.starts_with("SET_HEATER_TEMPERATURE HEATER=EXTRUDER ")) set_temperature(-1, value(" TARGET="));
    if (line.starts_with("SET_VELOCITY_LIMIT") && value(" ACCEL=") >= 1)
      acceleration_ = value(" ACCEL=") * kMillimetre;
  }

  /// Dwell (G4), tool temperature or firmware retraction (G10), arc plane (G17 to G19), units (G20, G21),
  /// absolute or relative moves (G90, G91) and setting the position (G92).
  void execute_g(int number) {
    if (number == 4) summary_.time += std::max(words_.get('S') + words_.get('P') / 1000, 0.0);
    if (number == 5 && words_.has('E')) refuse("splines (G5) are not read");
    if (number == 10 && words_.has('S') && words_.has('P')) set_temperature(words_.get('P'), words_.get('S'));
    if (number == 10 && !words_.has('P') && !words_.has('L')) ++summary_.retractions;
    if (number >= 17 && number <= 19) arcs_in_xy_ = number == 17;
    if (number == 20 || number == 21) unit_ = number == 20 ? 25.4 * kMillimetre : kMillimetre;
    if (number == 90 || number == 91) relative_ = number == 91;
    if (number != 92) return;
    if (words_.has('E')) extruder_ = words_.get('E') * unit_;
    for (std::size_t k = 0; k < 3; ++k) {
      if (const auto axis = static_cast<char>('X' + k); words_.has(axis))
        origin_[k] = position_[k] - words_.get(axis) * unit_;
    }
  }

  /// Pauses, absolute or relative E (M82, M83), nozzle temperature (M104, M109), acceleration (M204), the
  /// speed and flow overrides (M220, M221) and volumetric E (M200).
  void execute_m(int number, std::string_view line) {
    if (number == 0 || number == 1 || number == 25 || number == 226 || number == 600 || number == 601 ||
        (number == 400 && words_.has('U')))
      pause();
    if (number == 82 || number == 83) relative_extruder_ = number == 83;
    if (number == 104 || number == 109)
      set_temperature(words_.get('T', -1), words_.get('S', words_.get('R', kMissing)));
    if (number == 204 && words_.get('S', words_.get('P')) >= 1)
      acceleration_ = words_.get('S', words_.get('P')) * kMillimetre;
    if (number == 220 && words_.get('S') >= 1) speed_factor_ = words_.get('S') / 100;
    if (number == 221 && words_.has('S')) flow_factor_ = std::max(words_.get('S'), 0.0) / 100;
    if (number == 200 && words_.get('D') > 0 && words_.get('S', 1) != 0) {
      throw InputError(reader_.where(),
                       "M200" + std::string(one_line(line)) + " gives the filament by volume",
                       "Turn volumetric E off in the slicer");
    }
  }

  /// A straight move (G0, G1), or a clockwise (G2) or anticlockwise (G3) arc.
  void move(int kind) {
    if (words_.get('F') > 0) speed_ = std::max(words_.get('F') * unit_ / 60, 1e-6);
    std::array<double, 3> target = position_;
    for (std::size_t k = 0; k < 3; ++k) {
      if (const auto axis = static_cast<char>('X' + k); words_.has(axis))
        target[k] = (relative_ ? position_[k] : origin_[k]) + words_.get(axis) * unit_;
      if (std::abs(target[k]) > 100) refuse("the move goes over 100 m from the origin");
    }
    const double filament =
        !words_.has('E') ? 0 : words_.get('E') * unit_ - (relative_ || relative_extruder_ ? 0 : extruder_);
    extruder_ += filament;
    if (filament != 0 && !std::exchange(retracting_, filament < 0) && filament < 0) ++summary_.retractions;
    if (kind >= 2) return arc(target, kind == 2, filament);
    line_to(target, filament);
  }

  void arc(const std::array<double, 3>& target, bool clockwise, double filament) {
    if (!arcs_in_xy_ && filament > 0) refuse("the arc does not lie in the layer");
    const std::array<double, 3> from = position_;
    const double dx = target[0] - from[0];
    const double dy = target[1] - from[1];
    double i = words_.get('I') * unit_;
    double j = words_.get('J') * unit_;
    if (words_.has('R') && std::hypot(dx, dy) > 0) {
      const double radius = words_.get('R') * unit_;
      const double side = std::sqrt(std::max(radius * radius / (dx * dx + dy * dy) - 0.25, 0.0)) *
                          (clockwise == (radius > 0) ? -1 : 1);
      i = dx / 2 - side * dy;
      j = dy / 2 + side * dx;
    }
    const double radius = std::hypot(i, j);
    if (radius == 0 || radius > 1e4 || !arcs_in_xy_) return line_to(target, filament);
    double sweep = std::atan2(j * dx - i * dy, i * (i - dx) + j * (j - dy));
    if (clockwise ? sweep >= 0 : sweep <= 0) sweep += clockwise ? -2 * kPi : 2 * kPi;
    const double pieces = std::ceil(std::abs(sweep) / std::max(kChordAngle, kChordLength / radius));
    const double cosine = std::cos(sweep / pieces);
    const double sine = std::sin(sweep / pieces);
    std::array<double, 2> radial{-i, -j};
    for (int k = 1; k < pieces; ++k) {
      radial = {cosine * radial[0] - sine * radial[1], sine * radial[0] + cosine * radial[1]};
      line_to({from[0] + i + radial[0], from[1] + j + radial[1], std::lerp(from[2], target[2], k / pieces)},
              filament / pieces);
    }
    line_to(target, filament / pieces);
  }

  void line_to(const std::array<double, 3>& target, double filament) {
    const double dx = target[0] - position_[0];
    const double dy = target[1] - position_[1];
    const double xy_length = std::sqrt(dx * dx + dy * dy);
    const double length =
        xy_length > 0 ? xy_length : std::max(std::abs(target[2] - position_[2]), std::abs(filament));
    const double speed = speed_ * speed_factor_;
    // A rough allowance for acceleration: a turn of a right angle or more costs the time of a full stop and
    // restart, and a gentler turn costs the share 1 - cos(angle) of that.
    const std::array<double, 2> heading =
        xy_length > 0 ? std::array{dx / xy_length, dy / xy_length} : std::array{0.0, 0.0};
    const double stop_share = std::min(1 - heading[0] * heading_[0] - heading[1] * heading_[1], 1.0);
    const double stop_time = length * acceleration_ > speed * speed
                                 ? speed / acceleration_
                                 : 2 * std::sqrt(length / acceleration_) - length / speed;
    const double start = summary_.time;
    summary_.time += length / speed + stop_share * stop_time;
    heading_ = heading;
    if (xy_length > 0 && filament > 0) summary_.filament += filament;
    if (xy_length > 1e-7 && filament > 0) emit_bead(target, filament, speed, start);
    position_ = target;
  }

  /// Starts a new layer when a bead of the part is printed at another Z.
  void follow_layer(double top, double now, double filament_per_length) {
    constexpr double kThinnestLayer = 0.02 * kMillimetre;
    // Once the file states a role, the beads before it turn out to be purge lines, so their levels are
    // dropped.
    if (notes_.role != Role::unmarked && !std::exchange(summary_.has_roles, true)) {
      levels_.clear();
      level_ = kMissing;
      summary_.layers = 0;
      part_tools_.reset();
    }
    if (notes_.role == Role::auxiliary) return;
    part_tools_.set(tool_);
    // In vase mode Z rises continuously, so a layer ends when Z has risen by one layer height.
    const double stated = is_known(notes_.height) ? notes_.height : notes_.nominal_height;
    if (std::abs(top - level_) < (top != position_[2] && is_known(stated) ? stated : kThinnestLayer)) return;
    const auto level = levels_.insert(std::lround(top / 1e-6)).first;
    const auto first_not_below = levels_.upper_bound(*level - std::lround(kThinnestLayer / 1e-6));
    const double rise = first_not_below == levels_.begin()
                            ? top
                            : top - 1e-6 * static_cast<double>(*std::prev(first_not_below));
    // A double step in Z without more plastic is a missing layer, not a tall one.
    const bool skips_layer = first_not_below != levels_.begin() && rise > kSkippedLayerRise * layer_step_ &&
                             filament_per_length < kSkippedLayerFilament * layer_filament_ / layer_length_;
    layer_step_ = skips_layer ? layer_step_ : rise;
    layer_filament_ = layer_length_ = 0;
    layer_time_ = is_known(level_) && top > level_ ? now - layer_start_ : 0;
    if (is_known(level_)) ++layer_;
    layer_start_ = now;
    level_ = top;
    summary_.layers = levels_.size();
  }

  void emit_bead(const std::array<double, 3>& target, double filament, double speed, double start) {
    const double length =
        std::sqrt(std::pow(target[0] - position_[0], 2) + std::pow(target[1] - position_[1], 2));
    follow_layer(target[2], start, filament / length);
    layer_filament_ += filament;
    layer_length_ += length;
    double height = is_known(notes_.height) ? notes_.height : layer_step_;
    if (!Range{0.005 * kMillimetre, 5 * kMillimetre}.contains(height) ||
        (is_known(notes_.nominal_height) && height > kMostNominalHeights * notes_.nominal_height))
      height = is_known(notes_.nominal_height) ? notes_.nominal_height : kDefaultHeight;
    const auto to_float = [](double value) { return static_cast<float>(value); };
    sink_({to_float(position_[0]), to_float(position_[1]), to_float(target[0]), to_float(target[1]),
           to_float(target[2]), to_float(height), to_float(filament * flow_factor_), to_float(speed),
           to_float(temperatures_[tool_]), to_float(layer_time_), start, summary_.time,
           static_cast<std::uint32_t>(reader_.number()), layer_, notes_.role});
  }

  void describe_tools() {
    summary_.slicer = notes_.slicer;
    for (std::size_t tool = 0; tool < kTools; ++tool) {
      if (!part_tools_[tool]) continue;
      const auto text = [&](const std::vector<std::string>& values) {
        return values.empty() ? "" : values[std::min(tool, values.size() - 1)];
      };
      const auto number = [&](const std::vector<std::string>& values) {
        const double value = parse_machine_number(text(values)).value_or(0);
        return value > 0 && value < 1000 ? value : kMissing;
      };
      summary_.tools.push_back(static_cast<int>(tool));
      summary_.nozzle = number(notes_.nozzles) * kMillimetre;
      summary_.filament_diameter = number(notes_.filament_diameters) * kMillimetre;
      summary_.temperature = number(notes_.temperatures) + kZeroCelsius;
      const std::string material = text(notes_.materials);
      if (!material.empty() && std::ranges::count(summary_.materials, material) == 0)
        summary_.materials.push_back(material);
    }
    if (!summary_.has_roles)
      summary_.findings.push_back(
          {{summary_.source},
           "no comment says what the beads are for, so skirts and supports count as the part"});
  }

  LineReader reader_;
  const std::function<void(const Extrusion&)>& sink_;
  GcodeSummary summary_;
  SlicerNotes notes_;
  GcodeWords words_;

  std::array<double, 3> position_{}, origin_{};  ///< `origin_` is the offset that G92 sets.
  std::array<double, 2> heading_{};
  double extruder_ = 0, unit_ = kMillimetre;
  double speed_ = kDefaultSpeed, acceleration_ = kDefaultAcceleration;
  double speed_factor_ = 1, flow_factor_ = 1;
  bool relative_ = false, relative_extruder_ = false, retracting_ = false, arcs_in_xy_ = true;
  std::size_t tool_ = 0;
  std::array<double, kTools> temperatures_{};
  std::bitset<kTools> heated_by_number_, part_tools_;

  std::set<long> levels_;  ///< The Z of every layer so far, in µm.
  double level_ = kMissing, layer_step_ = kMissing, layer_start_ = 0, layer_time_ = 0;
  std::uint32_t layer_ = 0;
  double layer_filament_ = 0, layer_length_ = 0;  ///< The filament fed and the bead laid in this layer.
};

}  // namespace

GcodeSummary read_gcode(const std::filesystem::path& path,
                        const std::function<void(const Extrusion&)>& sink) {
  if (std::error_code ignored; std::filesystem::is_regular_file(path, ignored)) {
    std::string start(4, '\0');
    open_input(path).read(start.data(), std::ssize(start));
    if (start == "GCDE")
      throw InputError({path.string()}, "this is binary G-code",
                       "In PrusaSlicer choose File > Convert > Convert binary G-code to ASCII, "
                       "or turn off binary G-code in its preferences");
    if (start == "PK\3\4")
      throw InputError({path.string()}, "this is an archive, such as a .3mf",
                       "Export plain G-code, or unzip it and give the .gcode inside");
  }
  return Interpreter(path, sink).run();
}

Gcode read_gcode(const std::filesystem::path& path) {
  constexpr std::size_t kMostBeads = 50'000'000;
  Gcode gcode;
  gcode.summary = read_gcode(path, [&](const Extrusion& bead) {
    if (gcode.beads.size() == kMostBeads)
      throw InputError({path.string(), bead.line}, "the path has over 50 million beads",
                       "Slice one part at a time");
    gcode.beads.push_back(bead);
  });
  require_part(gcode);
  return gcode;
}

}  // namespace beadwise
