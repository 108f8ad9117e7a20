#pragma once

#include <string>
#include <string_view>
#include <vector>

class vtkDataSet;
class vtkXMLWriter;

/// What the VTK writers share.
namespace beadwise {

/// Adds a text array to the field data.
void annotate(vtkDataSet& data, const char* name, const std::vector<std::string>& values);

/// The file that `writer` makes of `data`.
std::string vtk_text(vtkXMLWriter& writer, vtkDataSet& data);

}  // namespace beadwise
