#pragma once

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

  /// Refuses a record without a force or a stress, or whose channels differ in length.
  void require_whole() const;
  /// Takes this section area in place of its own, and drops a stress that rests on the old one. A missing
  /// area changes nothing.
  void set_section(double new_area);
};

}  // namespace beadwise
