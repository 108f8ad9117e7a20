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

class Machine {
 public:
  Machine(const std::filesystem::path& path, const std::function<void(const Extrusion&)>& sink)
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
    if (letter == 'T' && number < static_cast<int>(kTools)) return select(static_cast<std::size_t>(number));
    if (letter == 0) return macro(to_upper(line));
    words_.read(line);
    if (letter == 'G') general(number);
    if (letter == 'M') miscellaneous(number, line);
  }

  /// A tool that was never heated by its number shares the nozzle of the last.
  void select(std::size_t tool) {
    if (!addressed_[tool]) temperatures_[tool] = temperatures_[tool_];
    tool_ = tool;
  }

  /// Before the print, a heater is turned off to leave it to a start macro.
  void heat(double tool, double celsius) {
    const bool named = tool >= 0 && tool < kTools;
    if (named) addressed_.set(static_cast<std::size_t>(tool));
    if (is_known(celsius))
      temperatures_[named ? static_cast<std::size_t>(tool) : tool_] =
          celsius > 0 || layer_ > 0 ? std::max(celsius, 20.0) + kZeroCelsius : kMissing;
  }

  /// It lasts until the layer is cold, though it adds nothing to the estimated time.
  void pause() { layer_start_ -= 600; }

  /// Klipper's commands and start macros.
  void macro(const std::string& line) {
    const auto value = [&](std::string_view key) {
      const std::size_t at = line.find(key);
      if (at == std::string::npos) return kMissing;
      return parse_machine_number(
                 std::string_view(line).substr(0, line.find(' ', at + 1)).substr(at + key.size()))
          .value_or(kMissing);
    };
    for (const std::string_view key : {" EXTRUDER_TEMP=", " EXTRUDER=", " HOTEND="}) heat(-1, value(key));
    if (line == "PAUSE") pause();
    if (line.starts_with("SET_HEATER_TEMPERATURE HEATER=EXTRUDER ")) heat(-1, value(" TARGET="));
    if (line.starts_with("SET_VELOCITY_LIMIT") && value(" ACCEL=") >= 1)
      acceleration_ = value(" ACCEL=") * kMillimetre;
  }

  void general(int number) {
    if (number == 4) summary_.time += std::max(words_.get('S') + words_.get('P') / 1000, 0.0);
    if (number == 5 && words_.has('E')) refuse("splines (G5) are not read");
    if (number == 10 && words_.has('S') && words_.has('P')) heat(words_.get('P'), words_.get('S'));
    if (number == 10 && !words_.has('P') && !words_.has('L')) ++summary_.retractions;
    if (number >= 17 && number <= 19) arcs_are_flat_ = number == 17;
    if (number == 20 || number == 21) unit_ = number == 20 ? 25.4 * kMillimetre : kMillimetre;
    if (number == 90 || number == 91) relative_ = number == 91;
    if (number != 92) return;
    if (words_.has('E')) extruder_ = words_.get('E') * unit_;
    for (std::size_t k = 0; k < 3; ++k) {
      if (const auto axis = static_cast<char>('X' + k); words_.has(axis))
        origin_[k] = at_[k] - words_.get(axis) * unit_;
    }
  }

  void miscellaneous(int number, std::string_view line) {
    if (number == 0 || number == 1 || number == 25 || number == 226 || number == 600 || number == 601 ||
        (number == 400 && words_.has('U')))
      pause();
    if (number == 82 || number == 83) relative_extruder_ = number == 83;
    if (number == 104 || number == 109) heat(words_.get('T', -1), words_.get('S', words_.get('R', kMissing)));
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

  void move(int kind) {
    if (words_.get('F') > 0) speed_ = std::max(words_.get('F') * unit_ / 60, 1e-6);
    std::array<double, 3> target = at_;
    for (std::size_t k = 0; k < 3; ++k) {
      if (const auto axis = static_cast<char>('X' + k); words_.has(axis))
        target[k] = (relative_ ? at_[k] : origin_[k]) + words_.get(axis) * unit_;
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
    if (!arcs_are_flat_ && filament > 0) refuse("the arc does not lie in the layer");
    const std::array<double, 3> from = at_;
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
    if (radius == 0 || radius > 1e4 || !arcs_are_flat_) return line_to(target, filament);
    double sweep = std::atan2(j * dx - i * dy, i * (i - dx) + j * (j - dy));
    if (clockwise ? sweep >= 0 : sweep <= 0) sweep += clockwise ? -2 * kPi : 2 * kPi;
    const double pieces = std::ceil(std::abs(sweep) / std::max(3 * kDegree, 0.2 * kMillimetre / radius));
    const double cosine = std::cos(sweep / pieces);
    const double sine = std::sin(sweep / pieces);
    std::array<double, 2> spoke{-i, -j};
    for (int k = 1; k < pieces; ++k) {
      spoke = {cosine * spoke[0] - sine * spoke[1], sine * spoke[0] + cosine * spoke[1]};
      line_to({from[0] + i + spoke[0], from[1] + j + spoke[1], std::lerp(from[2], target[2], k / pieces)},
              filament / pieces);
    }
    line_to(target, filament / pieces);
  }

  void line_to(const std::array<double, 3>& target, double filament) {
    const double dx = target[0] - at_[0];
    const double dy = target[1] - at_[1];
    const double flat = std::sqrt(dx * dx + dy * dy);
    const double length = flat > 0 ? flat : std::max(std::abs(target[2] - at_[2]), std::abs(filament));
    const double speed = speed_ * speed_factor_;
    // A turn of a right angle or more costs a full stop.
    const std::array<double, 2> heading = flat > 0 ? std::array{dx / flat, dy / flat} : std::array{0.0, 0.0};
    const double turn = std::min(1 - heading[0] * heading_[0] - heading[1] * heading_[1], 1.0);
    const double stop = length * acceleration_ > speed * speed
                            ? speed / acceleration_
                            : 2 * std::sqrt(length / acceleration_) - length / speed;
    const double start = summary_.time;
    summary_.time += length / speed + turn * stop;
    heading_ = heading;
    if (flat > 0 && filament > 0) summary_.filament += filament;
    if (flat > 1e-7 && filament > 0) lay(target, filament, speed, start);
    at_ = target;
  }

  /// Starts a layer when the part is printed at another level.
  void follow_layer(double top, double now, double filament_per_length) {
    constexpr double kThinnest = 0.02 * kMillimetre;
    if (notes_.role != Role::unmarked && !std::exchange(summary_.has_roles, true)) {
      levels_.clear();
      level_ = kMissing;
      summary_.layers = 0;
      tools_.reset();
    }
    if (notes_.role == Role::auxiliary) return;
    tools_.set(tool_);
    // A spiral rises all the time, so its layer ends after one height.
    const double stated = is_known(notes_.height) ? notes_.height : notes_.usual_height;
    if (std::abs(top - level_) < (top != at_[2] && is_known(stated) ? stated : kThinnest)) return;
    const auto level = levels_.insert(std::lround(top / 1e-6)).first;
    const auto above_next = levels_.upper_bound(*level - std::lround(kThinnest / 1e-6));
    const double rise =
        above_next == levels_.begin() ? top : top - 1e-6 * static_cast<double>(*std::prev(above_next));
    // A double step with no more plastic is a missing layer, and no tall one.
    const bool skips = above_next != levels_.begin() && rise > 1.8 * step_ &&
                       filament_per_length < 1.4 * laid_[0] / laid_[1];
    step_ = skips ? step_ : rise;
    laid_ = {};
    layer_time_ = is_known(level_) && top > level_ ? now - layer_start_ : 0;
    if (is_known(level_)) ++layer_;
    layer_start_ = now;
    level_ = top;
    summary_.layers = levels_.size();
  }

  void lay(const std::array<double, 3>& target, double filament, double speed, double start) {
    const double length = std::sqrt(std::pow(target[0] - at_[0], 2) + std::pow(target[1] - at_[1], 2));
    follow_layer(target[2], start, filament / length);
    laid_ = {laid_[0] + filament, laid_[1] + length};
    double height = is_known(notes_.height) ? notes_.height : step_;
    if (!Range{0.005 * kMillimetre, 5 * kMillimetre}.contains(height) ||
        (is_known(notes_.usual_height) && height > 3 * notes_.usual_height))
      height = is_known(notes_.usual_height) ? notes_.usual_height : 0.2 * kMillimetre;
    const auto single = [](double value) { return static_cast<float>(value); };
    sink_({single(at_[0]), single(at_[1]), single(target[0]), single(target[1]), single(target[2]),
           single(height), single(filament * flow_factor_), single(speed), single(temperatures_[tool_]),
           single(layer_time_), start, summary_.time, static_cast<std::uint32_t>(reader_.number()), layer_,
           notes_.role});
  }

  void describe_tools() {
    summary_.slicer = notes_.slicer;
    for (std::size_t tool = 0; tool < kTools; ++tool) {
      if (!tools_[tool]) continue;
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

  std::array<double, 3> at_{}, origin_{};
  std::array<double, 2> heading_{};
  double extruder_ = 0, unit_ = kMillimetre;
  double speed_ = 25 * kMillimetre, acceleration_ = 1.5, speed_factor_ = 1, flow_factor_ = 1;
  bool relative_ = false, relative_extruder_ = false, retracting_ = false, arcs_are_flat_ = true;
  std::size_t tool_ = 0;
  std::array<double, kTools> temperatures_{};
  std::bitset<kTools> addressed_, tools_;

  std::set<long> levels_;  ///< In µm.
  double level_ = kMissing, step_ = kMissing, layer_start_ = 0, layer_time_ = 0;
  std::uint32_t layer_ = 0;
  std::array<double, 2> laid_{};  ///< Filament and length within this layer.
};

}  // namespace

GcodeSummary read_gcode(const std::filesystem::path& path,
                        const std::function<void(const Extrusion&)>& sink) {
  if (std::error_code ignored; std::filesystem::is_regular_file(path, ignored)) {
    std::string start(4, '\0');
    open_input(path).read(start.data(), std::ssize(start));
    if (start == "GCDE")
      throw InputError({path.string()}, "this is binary G-code",
                       "In PrusaSlicer choose File > Convert > Convert binary G-code to ASCII, or turn off "
                       "binary G-code in its preferences");
    if (start == "PK\3\4")
      throw InputError({path.string()}, "this is an archive, such as a .3mf",
                       "Export plain G-code, or unzip it and give the .gcode inside");
  }
  return Machine(path, sink).run();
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
