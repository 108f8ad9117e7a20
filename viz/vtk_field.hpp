#pragma once

#include "envelope/check/field_check.hpp"
#include "io/output/output_files.hpp"

namespace beadwise {

/// Reserve factors in a VTK file are capped at this, as not all readers accept the infinity of an unloaded
/// place.
inline constexpr double kLargestReserve = 1e6;

/// A named array to write for the cells of a mesh. `value` is called from several threads at once.
struct CellField {
  std::string name;
  std::function<double(std::size_t cell, std::size_t component)> value;
  std::size_t components = 1;
};

/// Writes the mesh as a `.vtu` with these fields.
void write_cell_fields(const Mesh& mesh, std::span<const CellField> fields, PendingFile& file);

/// Writes the mesh as a `.vtu` with failure_index, reserve_factor, mode, assumed, load_case and the stress in
/// MPa at each place, and the displacements that the check has kept. A place without a stress has NaN.
/// `frame` is that of the load cases' stresses, and `more` are further fields for the cells.
void write_checked_field(const FieldCheck& check, std::string_view criterion_name, Frame frame,
                         PendingFile& file, std::span<const CellField> more = {});

}  // namespace beadwise
