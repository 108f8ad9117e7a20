#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "io/output/output_files.hpp"

class vtkDataSet;
class vtkXMLWriter;

/// What the VTK writers share.
namespace beadwise {

/// Adds a text array to the field data.
void annotate(vtkDataSet& data, const char* name, const std::vector<std::string>& values);

/// The file that `writer` makes of `data`.
std::string vtk_text(vtkXMLWriter& writer, vtkDataSet& data);

/// Has `writer` put `data` into a file, uncompressed, which is many times faster; and unless `raw`, in
/// base64.
void write_vtk(vtkXMLWriter& writer, vtkDataSet& data, bool raw, PendingFile& file);

}  // namespace beadwise
