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
  /// `iso`, unless a toe or an early yield makes its slope more than 10% lower than that of `steepest`.
  automatic,
  iso,  ///< ISO 527: least squares from 0.05% to 0.25% strain.
  /// Fits a line in each of six equal bands of stress up to the peak, finds the two adjacent bands with the
  /// highest sum of slopes, and takes the steeper of them.
  steepest,
};
inline constexpr std::array<Choice<ModulusMethod>, 3> kModulusMethods{
    {{"auto", ModulusMethod::automatic}, {"iso", ModulusMethod::iso}, {"steepest", ModulusMethod::steepest}}};

/// The results of one tensile test. A value that the record cannot give is missing: in particular, a section
/// area is never guessed.
struct TensileResult {
  double max_force = kMissing;
  double strength = kMissing;
  double modulus = kMissing;
  double strain_at_break = kMissing;                ///< Measured from `toe` (toe compensation).
  ModulusMethod method = ModulusMethod::automatic;  ///< The method that gave the modulus.
  /// The strain comes from crosshead travel, which includes the compliance of the grips and the frame, so the
  /// modulus is too low for a material card.
  bool apparent = false;
  double toe = 0;                      ///< The strain at which the modulus line has zero stress.
  std::vector<double> strain, stress;  ///< The curve, without toe compensation.
  std::vector<std::string> notes;
};

/// Replaces single-reading spikes of the load, and splits the record wherever the load falls to near zero and
/// rises again, as when several specimens share one header. Both are reported in the records' findings.
std::vector<TensileRecord> separate_pulls(TensileRecord record);

/// Analyses the curve of one specimen. Call `separate_pulls` first: a spike would be taken as the strength.
TensileResult analyse_tensile(const TensileRecord& record, ModulusMethod method);

}  // namespace beadwise
