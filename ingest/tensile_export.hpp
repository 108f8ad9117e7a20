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
  bool strain_is_crosshead = false;

  double area = kMissing;
  double grip_distance = kMissing;
  double machine_force = kMissing;  ///< The results that the machine worked out itself.
  double machine_strength = kMissing;
  double machine_modulus = kMissing;
  std::vector<Finding> findings;
};

/// Reads every curve of a text export, from any machine and in any language: a channel is known by its unit,
/// and names only settle which of several to take. `column_units` are for a file without a header, such as
/// {"N", "mm"}. Refuses a file over 256 MiB.
std::vector<TensileRecord> read_tensile_export(const std::filesystem::path& path,
                                               const std::vector<std::string>& column_units = {});

}  // namespace beadwise
