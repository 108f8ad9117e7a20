#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "core/choice.hpp"
#include "io/quantity_key.hpp"

namespace beadwise {

/// How the filament melts: in a film on the cone (`osswald`, for fast printing), in the barrel so that melt
/// fills the cone (`bellini`, for slow printing), or in a blend of both that follows the speed (`combined`).
enum class NozzleModel : std::uint8_t { combined, osswald, bellini };
inline constexpr std::array<Choice<NozzleModel>, 3> kNozzleModels{{{"combined", NozzleModel::combined},
                                                                   {"osswald", NozzleModel::osswald},
                                                                   {"bellini", NozzleModel::bellini}}};

/// The hot end, and the coupons printed with it. The defaults are those of a common desktop printer.
/// `printer_keys()` describes each value and gives its possible range.
struct Printer {
  NozzleModel nozzle_model = NozzleModel::combined;
  double filament_diameter = 1.75 * kMillimetre;
  double cone_angle = 120 * kDegree;
  double land_ratio = 2;
  double melt_zone_length = 15 * kMillimetre;
  double inlet_temperature = kZeroCelsius + 25;
  double ambient_temperature = kZeroCelsius + 50;
  double heat_transfer = 100;
  double coupon_length = 100 * kMillimetre;
  double coupon_width = 25 * kMillimetre;

  [[nodiscard]] double filament_area() const {
    return std::numbers::pi / 4 * filament_diameter * filament_diameter;
  }
};

/// The printer's numeric values, as files and options name them.
std::span<const QuantityKey<Printer>> printer_keys();

/// Refuses a printer with a value that is missing or impossible.
void require_possible(const Printer& printer);

/// Reads a printer from a table. Keys that are not given keep their defaults, and unknown keys are refused.
Printer printer_from(const Node& table);
Node to_node(const Printer& printer);

}  // namespace beadwise
