#pragma once

#include "core/output_files.hpp"
#include "envelope/field_check.hpp"

namespace beadwise {

/// An unloaded place has this reserve factor in a VTK file, whose readers do not all take infinity.
inline constexpr double kLargestReserve = 1e6;

/// Writes the mesh as a `.vtu` with failure_index, reserve_factor, mode, assumed and load_case at each place.
/// A place without a stress has NaN.
void write_checked_field(const FieldCheck& check, std::string_view criterion_name, PendingFile& file);

}  // namespace beadwise
