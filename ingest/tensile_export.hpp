#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/error.hpp"
#include "core/number.hpp"

namespace beadwise {

/// One specimen's curve as a tensile machine recorded it. A channel that the file lacks is empty, and a value
/// that it does not state is missing.
struct TensileRecord {
  std::size_t line = 0;  ///< Of its first reading.
  std::vector<double> force, stress, strain, displacement;
  std::vector<double> extension;  ///< Of an extensometer, as a length.
  bool strain_is_crosshead = false;

  double area = kMissing;
  bool section_is_ambiguous = false;
  double grip_distance = kMissing;
  double gauge_length = kMissing;
  double machine_force = kMissing;  ///< The results that the machine worked out itself.
  double machine_strength = kMissing;
  double machine_modulus = kMissing;
  std::vector<Finding> findings;
};

/// Reads every curve of a text export, from any machine and in the common languages: a load or a travel is
/// known by its unit, and a strain by its unit and name. `column_units` are for a file without a header, such
/// as
/// {"N", "mm"}. Refuses a file over 256 MiB.
std::vector<TensileRecord> read_tensile_export(const std::filesystem::path& path,
                                               const std::vector<std::string>& column_units = {});

}  // namespace beadwise
