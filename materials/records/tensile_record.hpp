#pragma once

#include <vector>

#include "core/error.hpp"
#include "core/number.hpp"

namespace beadwise {

/// One specimen's curve as a tensile machine recorded it. A channel that the file lacks is empty, and a value
/// that it does not state is missing.
struct TensileRecord {
  std::size_t line = 0;  ///< The line of the curve's first reading in the file.
  std::vector<double> force, stress, strain, displacement;
  std::vector<double> extension;  ///< The extensometer's reading, as a length.
  /// The file has no extensometer strain: any `strain` is from the crosshead.
  bool strain_is_crosshead = false;

  double area = kMissing;
  bool section_is_ambiguous = false;  ///< The file states contradictory sizes, so it gives no `area`.
  double grip_distance = kMissing;
  double gauge_length = kMissing;
  double machine_force = kMissing;  ///< The peak force, strength and modulus as the machine reports them.
  double machine_strength = kMissing;
  double machine_modulus = kMissing;
  std::vector<Finding> findings;

  /// Refuses a record without a force or a stress, or whose channels differ in length.
  void require_consistent() const;
  /// Replaces the section area. If the record has a force, its stress is dropped, because that was computed
  /// with the old area. A missing `new_area` changes nothing.
  void set_section(double new_area);
};

}  // namespace beadwise
