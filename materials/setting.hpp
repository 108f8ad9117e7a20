#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/units.hpp"
#include "io/quantity_key.hpp"

namespace beadwise {

/// A further factor of a print, which the physics does not know: its material, pattern, printer or fan speed.
struct Trait {
  std::string name;
  std::string text;  ///< As the user wrote it.
  std::string key;   ///< Equal for spellings of one level.
  double number = kMissing;
};

/// The name under which flat, on edge or upright is given. It is no trait: it sets `upright` or the layup.
inline constexpr std::string_view kBuildOrientation = "build_orientation";
inline constexpr std::string_view kMaterialTrait = "material";
inline constexpr std::string_view kFamilyTrait = "family";  ///< Follows from the material.
inline constexpr std::string_view kLayupTrait = "layup";  ///< "on edge", or the angles of alternating layers.

/// Printers and batches stand for others of their kind, so a prediction need not name one.
inline bool is_sample_trait(std::string_view name) { return name == "printer" || name == "batch"; }

/// How a coupon or part is printed. A table may leave any of it out; the physics needs the first four.
struct Setting {
  double layer_height = kMissing;
  double nozzle = kMissing;  ///< Bore diameter.
  double speed = kMissing;   ///< Of the print head, as commanded.
  double angle = 0;          ///< Between the beads and the load, from 0 to a right angle.
  double bead_width = kMissing;
  double temperature = kMissing;  ///< Of the nozzle.
  double feed = kMissing;         ///< Filament speed, as measured.
  double speed_ratio = kMissing;  ///< Measured over commanded filament speed.
  double infill = kMissing;       ///< Solid if missing.

  bool upright = false;  ///< Loaded between the layers. The angle is then a right one.
  std::vector<Trait> traits;

  [[nodiscard]] double fill() const { return is_known(infill) ? infill : 1; }
  [[nodiscard]] const Trait* trait(std::string_view name) const;
  /// An empty text removes it.
  void set_trait(std::string_view name, std::string_view text, double number = kMissing);

  [[nodiscard]] double width() const { return is_known(bead_width) ? bead_width : nozzle; }
  /// 0 along the beads, 1 across them.
  [[nodiscard]] double across() const { return std::sin(angle) * std::sin(angle); }
  [[nodiscard]] bool is_sensed() const { return is_known(feed) || is_known(speed_ratio); }
};

/// What no filament printer goes beyond.
inline constexpr Range kPossibleLayerHeight{0.005e-3, 5e-3};
inline constexpr Range kPossibleNozzle{0.05e-3, 10e-3};
inline constexpr Range kPossibleSpeed{0.1e-3, 1.5};
inline constexpr Range kPossibleTemperature{kZeroCelsius + 50, kZeroCelsius + 550};
inline constexpr Range kPossibleFeed{1e-7, 0.5};
inline constexpr Range kPossibleSpeedRatio{0.01, 3};

/// A bead is pressed flat, so slicers keep its height to this share of the bore.
inline constexpr double kTallestLayer = 0.8001;

inline constexpr Range kPossibleInfill{0, 1.0001};

/// The settings that a user chooses, from layer_height to infill.
std::span<const QuantityKey<Setting>> setting_keys();
/// Null if the name is none of them.
const QuantityKey<Setting>* find_setting_key(std::string_view name);

/// Any raster angle as its equal between 0 and a right angle.
double fold_angle(double angle);

/// Why no printer could lay this bead; empty if one could.
std::string why_unprintable(const Setting& setting);

/// "layer 0.2 mm, nozzle 0.4 mm, 40 mm/s", with whatever else is given.
std::string describe(const Setting& setting);

/// Refuses a value that no printer could have, such as a length given in mm and not in m. Missing values
/// pass.
void require_possible(const Setting& setting, const Position& where = {});

}  // namespace beadwise
