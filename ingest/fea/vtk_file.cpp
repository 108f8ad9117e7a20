#include "ingest/fea/vtk_file.hpp"

#include <boost/beast/core/detail/base64.hpp>
#include <libdeflate.h>
#include <vtkBase64InputStream.h>
#include <vtkCellArray.h>
#include <vtkCellData.h>
#include <vtkDataSetReader.h>
#include <vtkLogger.h>
#include <vtkNew.h>
#include <vtkPointData.h>
#include <vtkStringOutputWindow.h>
#include <vtkUnstructuredGrid.h>
#include <vtkXMLDataParser.h>
#include <vtkXMLUnstructuredGridReader.h>
#include <vtkZLibDataCompressor.h>

#include <algorithm>
#include <mutex>
#include <utility>

#include "core/text.hpp"
#include "io/text_reader.hpp"

namespace beadwise {
namespace {

/// Inflating is most of the time that a compressed file takes, and libdeflate is three times as fast as zlib.
class FastInflater final : public vtkZLibDataCompressor {
 public:
  FastInflater() { InitializeObjectBase(); }

 protected:
  size_t UncompressBuffer(const unsigned char* packed, size_t packed_size, unsigned char* plain,
                          size_t plain_size) override {
    return libdeflate_zlib_decompress(state_.get(), packed, packed_size, plain, plain_size, nullptr) ==
                   LIBDEFLATE_SUCCESS
               ? plain_size
               : 0;
  }

 private:
  std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> state_{
      libdeflate_alloc_decompressor(), libdeflate_free_decompressor};
};

/// VTK's own stream asks the file for four characters at a time.
class BulkBase64Stream final : public vtkBase64InputStream {
 public:
  BulkBase64Stream() { InitializeObjectBase(); }

  size_t Read(void* data, size_t length) override {
    constexpr size_t kShort = 256;
    auto* target = static_cast<unsigned char*>(data);
    if (length < kShort || BufferLength < 0) return vtkBase64InputStream::Read(data, length);
    size_t done = vtkBase64InputStream::Read(target, static_cast<size_t>(BufferLength));
    // In pieces, as a damaged file may claim any length.
    for (bool whole = true; whole && length - done >= 3;) {
      text_.resize(std::min<size_t>((length - done) / 3, 65'536) * 4);
      Stream->read(text_.data(), static_cast<std::streamsize>(text_.size()));
      const size_t decoded = boost::beast::detail::base64::decode(target + done, text_.data(),
                                                                  static_cast<size_t>(Stream->gcount()))
                                 .first;
      whole = decoded == text_.size() / 4 * 3;
      done += decoded;
    }
    return length - done < 3 ? done + vtkBase64InputStream::Read(target + done, length - done) : done;
  }

 private:
  std::string text_;
};

class BulkParser final : public vtkXMLDataParser {
 public:
  BulkParser() {
    InitializeObjectBase();
    for (vtkInputStream** stream : {&InlineDataStream, &AppendedDataStream})
      std::exchange(*stream, new BulkBase64Stream)->Delete();
  }

  /// VTK trusts the counts that a compressed array starts with, and crashes on damaged ones.
  bool has_sound_blocks(vtkXMLDataElement& array, std::uintmax_t file_size) {
    vtkTypeInt64 offset = 0;
    const bool appended = array.GetScalarAttribute("offset", offset) != 0;
    const char* format = array.GetAttribute("format");
    if (Compressor == nullptr || (!appended && (format == nullptr || std::string_view(format) != "binary")))
      return true;
    if (appended)
      SeekG(AppendedDataPosition + offset);
    else
      SeekInlineDataPosition(&array);
    vtkInputStream& stream = appended ? *AppendedDataStream : *InlineDataStream;
    std::array<std::uint64_t, 3> counts{};  // Of blocks, of the bytes in each, and of those in the last.
    const auto bytes = static_cast<size_t>(HeaderType / 8);
    stream.SetStream(Stream);
    stream.StartReading();
    for (std::uint64_t& count : counts) {
      stream.Read(&count, bytes);
      PerformByteSwap(&count, 1, bytes);
    }
    stream.EndReading();
    constexpr std::uintmax_t kTightest = 1 << 16;
    return counts[0] > 0 && counts[0] < file_size && counts[1] > 0 && counts[1] < kTightest * file_size &&
           counts[2] <= counts[1];
  }
};

class GridReader final : public vtkXMLUnstructuredGridReader {
 public:
  GridReader() { InitializeObjectBase(); }

 protected:
  void CreateXMLParser() override { XMLParser = new BulkParser; }

  int ReadPrimaryElement(vtkXMLDataElement* element) override {
    if (vtkZLibDataCompressor::SafeDownCast(XMLParser->GetCompressor()) != nullptr) {
      XMLParser->SetCompressor(vtk::TakeSmartPointer(new FastInflater));
    }
    return vtkXMLUnstructuredGridReader::ReadPrimaryElement(element);
  }

  /// VTK 9.1 crashes while it words its own message about a short array.
  int ReadArrayValues(vtkXMLDataElement* element, vtkIdType target, vtkAbstractArray* array, vtkIdType start,
                      vtkIdType count, FieldType type) override {
    if (count == 0 ||
        (static_cast<BulkParser*>(XMLParser)->has_sound_blocks(*element,
                                                               std::filesystem::file_size(FileName)) &&
         vtkXMLUnstructuredGridReader::ReadArrayValues(element, target, array, start, count, type) != 0))
      return 1;
    throw std::length_error("short array");
  }
};

vtkSmartPointer<vtkDataSet> read_data_set(const std::filesystem::path& path) {
  if (extension_of(path) == ".vtu") {
    const auto reader = vtk::TakeSmartPointer(new GridReader);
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

/// VTK's message without the source file and object address that it starts with.
std::string first_complaint(const std::string& log) {
  const std::vector<std::string> lines = split(log, '\n');
  const std::string& line = lines.at(std::min<std::size_t>(1, lines.size() - 1));
  const std::size_t start = line.find("): ");
  return to_ascii(line.substr(start == std::string::npos ? 0 : start + 3, 160));
}

}  // namespace

Mesh read_vtk_mesh(const std::filesystem::path& path) {
  open_input(path);
  static std::mutex mutex;  // VTK has one message window for the whole process.
  const std::scoped_lock lock(mutex);
  const vtkSmartPointer<vtkOutputWindow> usual = vtkOutputWindow::GetInstance();
  vtkNew<vtkStringOutputWindow> log;
  vtkOutputWindow::SetInstance(log);
  vtkLogger::SetStderrVerbosity(vtkLogger::VERBOSITY_OFF);
  vtkSmartPointer<vtkDataSet> data;
  std::string complaint;
  try {
    data = read_data_set(path);
  } catch (const std::exception&) {
    complaint = "an array is shorter than its mesh, or of an impossible size";
  }
  vtkOutputWindow::SetInstance(usual);

  if (!trim(log->GetOutput()).empty()) complaint = first_complaint(log->GetOutput());
  if (complaint.empty() && (data == nullptr || data->GetNumberOfCells() == 0)) complaint = "it has no cells";
  const auto grid = complaint.empty() ? as_grid(*data) : nullptr;
  if (grid != nullptr && !is_consistent(*grid)) complaint = "its cells do not match its points";
  if (complaint.empty()) return Mesh(*grid);
  throw InputError({path.string()}, "the file is cut off or is not a valid VTK mesh (" + complaint + ")",
                   "Write it again");
}

}  // namespace beadwise
