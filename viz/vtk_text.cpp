#include "viz/vtk_text.hpp"

#include <vtkDataSet.h>
#include <vtkFieldData.h>
#include <vtkNew.h>
#include <vtkStringArray.h>
#include <vtkXMLWriter.h>

#include <stdexcept>

#include "core/version.hpp"

namespace beadwise {

void annotate(vtkDataSet& data, const char* name, const std::vector<std::string>& values) {
  vtkNew<vtkStringArray> array;
  array->SetName(name);
  for (const std::string& value : values) array->InsertNextValue(value);
  data.GetFieldData()->AddArray(array);
}

std::string vtk_text(vtkXMLWriter& writer, vtkDataSet& data) {
  writer.SetInputData(&data);
  writer.WriteToOutputStringOn();
  if (writer.Write() == 0) throw std::runtime_error("VTK could not write the data set");
  std::string text = writer.GetOutputString();
  return text.insert(text.find("<VTKFile"), "<!-- Written by " + program_signature() + " -->\n");
}

void write_vtk(vtkXMLWriter& writer, vtkDataSet& data, bool raw, PendingFile& file) {
  writer.SetCompressorTypeToNone();
  writer.SetEncodeAppendedData(raw ? 0 : 1);
  writer.SetHeaderTypeToUInt64();
  // VTK seeks in what it writes, which a pipe does not allow.
  if (file.temporary().empty()) return file.append(vtk_text(writer, data));
  writer.SetInputData(&data);
  writer.SetFileName(file.temporary().c_str());
  if (writer.Write() == 0 || writer.GetErrorCode() != 0)
    throw std::runtime_error("cannot write the VTK file; is the disk full?");
}

}  // namespace beadwise
