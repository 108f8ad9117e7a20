#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/units.hpp"
#include "io/quantity_key.hpp"

namespace beadwise {

/// A factor of a print that the physical model does not use, such as its material, infill pattern, printer or
/// fan speed.
struct Trait {
  std::string name;
  std::string text;          ///< The level of the factor, as text.
  std::string key;           ///< The level in a normal form, equal for all of its spellings.
  double number = kMissing;  ///< The level in its customary unit (not SI), if it is a quantity.
};

/// The name of the factor whose levels are flat, on edge and upright. It is not stored as a trait: it sets
/// `Setting::upright` or the layup.
inline constexpr std::string_view kBuildOrientation = "build_orientation";
inline constexpr std::string_view kMaterialTrait = "material";
inline constexpr std::string_view kFamilyTrait = "family";  ///< The material's `polymer_family`.
inline constexpr std::string_view kLayupTrait = "layup";  ///< "on edge", or the angles of alternating layers.

/// Whether the levels of this trait are random samples of their kind, so that a prediction need not name one.
inline bool is_sample_trait(std::string_view name) { return name == "printer" || name == "batch"; }

/// How a coupon or part is printed. Any value may be missing, but the physical model needs the layer height,
/// nozzle, speed and angle.
struct Setting {
  double layer_height = kMissing;
  double nozzle = kMissing;  ///< Bore diameter.
  double speed = kMissing;   ///< The commanded speed of the print head.
  double angle = 0;          ///< The raster angle between the beads and the load, from 0 to pi/2.
  double bead_width = kMissing;
  double temperature = kMissing;  ///< The nozzle temperature.
  double feed = kMissing;         ///< Filament speed, as measured.
  double speed_ratio = kMissing;  ///< Measured over commanded filament speed.
  double infill = kMissing;       ///< The infill density, from 0 to 1. Missing means solid.

  bool upright = false;  ///< The load acts along the build direction. `angle` is then pi/2.
  std::vector<Trait> traits;

  [[nodiscard]] double fill() const { return is_known(infill) ? infill : 1; }
  /// Null if the setting has no trait of this name.
  [[nodiscard]] const Trait* trait(std::string_view name) const;
  /// Adds or replaces a trait, or removes it if `text` is empty. Setting the material also sets its family.
  void set_trait(std::string_view name, std::string_view text, double number = kMissing);

  [[nodiscard]] double width() const { return is_known(bead_width) ? bead_width : nozzle; }
  /// The squared sine of the raster angle: 0 for a load along the beads, 1 for a load across them.
  [[nodiscard]] double across() const { return std::sin(angle) * std::sin(angle); }
  /// Whether the filament speed was measured.
  [[nodiscard]] bool is_sensed() const { return is_known(feed) || is_known(speed_ratio); }
};

/// Generous limits for any filament printer. A value outside them is a mistake, usually of its unit.
inline constexpr Range kPossibleLayerHeight{0.005e-3, 5e-3};
inline constexpr Range kPossibleNozzle{0.05e-3, 10e-3};
inline constexpr Range kPossibleSpeed{0.1e-3, 1.5};
inline constexpr Range kPossibleTemperature{kZeroCelsius + 50, kZeroCelsius + 550};
inline constexpr Range kPossibleRasterAngle{-7, 7};  ///< A little over one turn either way.

inline constexpr Range kPossibleFeed{1e-7, 0.5};
inline constexpr Range kPossibleSpeedRatio{0.01, 3};

/// The greatest layer height over nozzle diameter in a search over settings: the slicers' rule of 0.8, with a
/// margin for rounding.
inline constexpr double kTallestLayer = 0.8001;

inline constexpr Range kPossibleInfill{0, 1.0001};  ///< Up to solid, with a margin for rounding.

/// The quantities of a setting that a user chooses, as opposed to those that sensors measure.
std::span<const QuantityKey<Setting>> setting_keys();
/// The entry of `setting_keys` with this name, or null.
const QuantityKey<Setting>* find_setting_key(std::string_view name);

/// The equivalent raster angle between 0 and pi/2. The sign is lost: -45° and 135° both give 45°.
double fold_angle(double angle);

/// The reason why no printer could lay this bead with this nozzle; empty if the bead is printable.
std::string why_unprintable(const Setting& setting);

/// The setting for a message, such as "layer 0.2 mm, nozzle 0.4 mm, 40 mm/s". The angle and infill are left
/// out.
std::string describe(const Setting& setting);

/// Refuses a value that no printer could have, such as a length given in mm instead of m. Missing values are
/// accepted.
void require_possible(const Setting& setting, const Position& where = {});

}  // namespace beadwise
