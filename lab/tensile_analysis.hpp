#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "core/choice.hpp"
#include "core/units.hpp"
#include "materials/records/tensile_record.hpp"

namespace beadwise {

enum class ModulusMethod : std::uint8_t {
  automatic,  ///< The ISO window, unless a toe or an early yield makes it a tenth flatter than the steepest
              ///< part.
  iso,        ///< ISO 527: least squares from 0.05% to 0.25% strain.
  steepest,   ///< Of six equal bands of stress up to the peak, the steeper of the steepest two neighbours.
};
inline constexpr std::array<Choice<ModulusMethod>, 3> kModulusMethods{
    {{"auto", ModulusMethod::automatic}, {"iso", ModulusMethod::iso}, {"steepest", ModulusMethod::steepest}}};

/// What the record cannot tell is missing. A section area is never guessed.
struct TensileResult {
  double max_force = kMissing;
  double strength = kMissing;
  double modulus = kMissing;
  double strain_at_break = kMissing;                ///< Counted from the toe.
  ModulusMethod method = ModulusMethod::automatic;  ///< The one used.
  bool apparent = false;  ///< The strain is the crosshead's, which includes the give of grips and frame.
  double toe = 0;         ///< The strain at which the modulus line has zero stress.
  std::vector<double> strain, stress;
  std::vector<std::string> notes;
};

/// Smooths single wild readings of the load, and cuts the record wherever the load falls away and then rises
/// anew, as when several specimens stand under one header. Each step is added to the findings.
std::vector<TensileRecord> separate_pulls(TensileRecord record);

TensileResult analyse_tensile(const TensileRecord& record, ModulusMethod method);

}  // namespace beadwise
