#include "ingest/fea/vtk_file.hpp"

#include <vtkCellArray.h>
#include <vtkCellData.h>
#include <vtkDataSetReader.h>
#include <vtkLogger.h>
#include <vtkNew.h>
#include <vtkObjectFactory.h>
#include <vtkPointData.h>
#include <vtkStringOutputWindow.h>
#include <vtkUnstructuredGrid.h>
#include <vtkXMLDataParser.h>
#include <vtkXMLUnstructuredGridReader.h>

#include <algorithm>
#include <mutex>
#include <span>
#include <stdexcept>

#include "core/text.hpp"
#include "ingest/fea/vtu_array.hpp"
#include "io/text_reader.hpp"

namespace beadwise {
namespace {

/// VTK's .vtu reader, with binary arrays checked and decoded by `VtuArray`. It overrides only
/// `ReadArrayValues`, the virtual function that vtkXMLReader documents for reading the values of an array.
class VtuReader final : public vtkXMLUnstructuredGridReader {
 public:
  static VtuReader* New() { VTK_STANDARD_NEW_BODY(VtuReader); }

 protected:
  /// Throws on failure, because VTK 9.1 crashes while it words its message about a short array.
  int ReadArrayValues(vtkXMLDataElement* element, vtkIdType target, vtkAbstractArray* array, vtkIdType start,
                      vtkIdType count, FieldType type) override {
    if (count == 0) return 1;
    if (VtuArray::is_binary(*element)) {
      VtuArray stored(GetFileName(), *GetXMLParser(), *element);
      // Strings, bits and ghost levels, which VTK converts, are left to it, and so is a part of an array.
      if (array->IsNumeric() != 0 && array->GetDataTypeSize() > 1 && start == 0) {
        if (target < 0 || count < 0 || count > array->GetNumberOfValues() - target)
          throw std::length_error("long array");
        const auto value_bytes = static_cast<std::size_t>(array->GetDataTypeSize());
        stored.read({static_cast<unsigned char*>(array->GetVoidPointer(target)),
                     static_cast<std::size_t>(count) * value_bytes},
                    value_bytes);
        array->Modified();
        return 1;
      }
    }
    if (vtkXMLUnstructuredGridReader::ReadArrayValues(element, target, array, start, count, type) == 0)
      throw std::length_error("short array");
    return 1;
  }
};

/// Diverts all of VTK's messages while it lives, and then restores the settings of the host program.
///
/// Error observers on the reader would miss faults: the elements, points and attributes that it creates, and
/// the legacy reader for a short array, report only to the output window, of which the process has one.
class ScopedMessageCapture {
 public:
  ScopedMessageCapture() {
    vtkOutputWindow::SetInstance(window_);
    vtkObject::GlobalWarningDisplayOn();
    vtkLogger::SetStderrVerbosity(vtkLogger::VERBOSITY_OFF);
  }
  ScopedMessageCapture(const ScopedMessageCapture&) = delete;
  ScopedMessageCapture& operator=(const ScopedMessageCapture&) = delete;
  ~ScopedMessageCapture() {
    vtkLogger::SetStderrVerbosity(previous_verbosity_);
    vtkObject::SetGlobalWarningDisplay(previous_display_);
    vtkOutputWindow::SetInstance(previous_window_);
  }

  [[nodiscard]] std::string messages() const { return window_->GetOutput(); }

 private:
  static inline std::mutex mutex_;
  std::scoped_lock<std::mutex> lock_{mutex_};
  vtkSmartPointer<vtkOutputWindow> previous_window_ = vtkOutputWindow::GetInstance();
  int previous_display_ = vtkObject::GetGlobalWarningDisplay();
  /// VTK has no getter for the verbosity of stderr. This equals it unless a log file is more verbose.
  vtkLogger::Verbosity previous_verbosity_ = vtkLogger::GetCurrentVerbosityCutoff();
  vtkNew<vtkStringOutputWindow> window_;
};

vtkSmartPointer<vtkDataSet> read_data_set(const std::filesystem::path& path) {
  if (extension_of(path) == ".vtu") {
    vtkNew<VtuReader> reader;
    reader->SetFileName(path.c_str());
    reader->Update();
    return reader->GetOutput();
  }
  vtkNew<vtkDataSetReader> reader;
  reader->SetFileName(path.c_str());
  reader->ReadAllScalarsOn();
  reader->ReadAllVectorsOn();
  reader->ReadAllTensorsOn();
  reader->ReadAllFieldsOn();
  reader->Update();
  return reader->GetOutput();
}

/// The data set itself if it is an unstructured grid, and otherwise a copy of it as one.
vtkSmartPointer<vtkUnstructuredGrid> as_grid(vtkDataSet& data) {
  if (auto* grid = vtkUnstructuredGrid::SafeDownCast(&data)) return grid;
  auto grid = vtkSmartPointer<vtkUnstructuredGrid>::New();
  vtkNew<vtkPoints> points;
  points->SetDataTypeToDouble();
  for (vtkIdType i = 0; i < data.GetNumberOfPoints(); ++i) points->InsertNextPoint(data.GetPoint(i));
  grid->SetPoints(points);
  grid->Allocate();
  for (vtkIdType i = 0; i < data.GetNumberOfCells(); ++i)
    grid->InsertNextCell(data.GetCellType(i), data.GetCell(i)->GetPointIds());
  grid->CopyAttributes(&data);
  return grid;
}

/// Whether every cell has a type and refers only to points that exist. VTK's readers do not check this.
bool is_consistent(vtkUnstructuredGrid& grid) {
  if (grid.GetCells() == nullptr || !grid.GetCells()->IsValid() || grid.GetCellTypesArray() == nullptr ||
      grid.GetCellTypesArray()->GetNumberOfValues() != grid.GetNumberOfCells()) {
    return false;
  }
  return grid.GetCells()->Visit([points = grid.GetNumberOfPoints()](auto& cells) {
    const auto* first = cells.GetConnectivity()->GetPointer(0);
    return std::all_of(first, first + cells.GetConnectivity()->GetNumberOfValues(),
                       [=](auto point) { return point >= 0 && point < points; });
  });
}

/// VTK's first message, without the source file and object address that it starts with.
std::string first_message(const std::string& log) {
  constexpr std::size_t kLongestMessage = 160;
  const std::vector<std::string> lines = split(log, '\n');
  const std::string& line = lines.at(std::min<std::size_t>(1, lines.size() - 1));
  const std::size_t start = line.find("): ");
  return to_ascii(line.substr(start == std::string::npos ? 0 : start + 3, kLongestMessage));
}

}  // namespace

Mesh read_vtk_mesh(const std::filesystem::path& path) {
  open_input(path);  // Refuses a missing file or a folder in plainer words than VTK's.
  const ScopedMessageCapture capture;
  vtkSmartPointer<vtkDataSet> data;
  std::string fault;
  try {
    data = read_data_set(path);
  } catch (const std::exception&) {
    fault = "an array is damaged, shorter than its mesh, or of an impossible size";
  }
  if (!trim(capture.messages()).empty()) fault = first_message(capture.messages());
  if (fault.empty() && (data == nullptr || data->GetNumberOfCells() == 0)) fault = "it has no cells";
  const auto grid = fault.empty() ? as_grid(*data) : nullptr;
  if (grid != nullptr && !is_consistent(*grid)) fault = "its cells do not match its points";
  if (fault.empty()) return Mesh(*grid);
  throw InputError({path.string()}, "the file is cut off or is not a valid VTK mesh (" + fault + ")",
                   "Write it again");
}

}  // namespace beadwise
