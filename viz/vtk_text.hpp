#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "io/output/output_files.hpp"

class vtkDataSet;
class vtkXMLWriter;

namespace beadwise {

/// Adds an array of strings to the field data, which describes the data set as a whole.
void annotate(vtkDataSet& data, const char* name, const std::vector<std::string>& values);

/// The content of the file that `writer` makes of `data`, with a comment that names this program.
std::string vtk_text(vtkXMLWriter& writer, vtkDataSet& data);

/// Writes `data` to `file` without compression, which is many times faster than with it. The arrays are raw
/// bytes if `raw` is set, and otherwise base64, which keeps the file valid XML.
void write_vtk(vtkXMLWriter& writer, vtkDataSet& data, bool raw, PendingFile& file);

}  // namespace beadwise
