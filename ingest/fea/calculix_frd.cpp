#include <fmt/core.h>
#include <vtkCellType.h>

#include <algorithm>
#include <charconv>

#include "core/text.hpp"
#include "ingest/fea/calculix_results.hpp"
#include "io/line_reader.hpp"

namespace beadwise {
namespace {

/// An element type of the .frd format.
struct FrdType {
  int vtk_type;
  std::vector<std::size_t> order;  ///< For each node in VTK's order, its position in the file's list.
};

/// The types 1 to 12 of the format, in that order.
const std::vector<FrdType>& frd_types() {
  static const std::vector<FrdType> types{
      {VTK_HEXAHEDRON, {0, 1, 2, 3, 4, 5, 6, 7}},
      {VTK_WEDGE, {0, 2, 1, 3, 5, 4}},
      {VTK_TETRA, {0, 1, 2, 3}},
      {VTK_QUADRATIC_HEXAHEDRON, {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 16, 17, 18, 19, 12, 13, 14, 15}},
      {VTK_QUADRATIC_WEDGE, {0, 2, 1, 3, 5, 4, 8, 7, 6, 14, 13, 12, 9, 11, 10}},
      {VTK_QUADRATIC_TETRA, {0, 1, 2, 3, 4, 5, 6, 7, 8, 9}},
      {VTK_TRIANGLE, {0, 1, 2}},
      {VTK_QUADRATIC_TRIANGLE, {0, 1, 2, 3, 4, 5}},
      {VTK_QUAD, {0, 1, 2, 3}},
      {VTK_QUADRATIC_QUAD, {0, 1, 2, 3, 4, 5, 6, 7}},
      {VTK_LINE, {0, 1}},
      {VTK_QUADRATIC_EDGE, {0, 1, 2}}};
  return types;
}

/// Fields have fixed widths, with no space before a minus sign: 3 columns for the key, 10 for the label, and
/// 12 for each value.
class FrdReader {
 public:
  FrdReader(const std::filesystem::path& path, const FeModel* deck, const ResultOptions& options,
            std::vector<Finding>& findings)
      : reader_(path),
        file_{path.string()},
        deck_(deck),
        options_(options),
        findings_(findings),
        steps_(deck, &LoadStep::writes_frd, options, file_, findings) {}

  void read(const LoadCaseSink& sink) {
    std::string result_heading;
    for (advance(); trim(line_) != "9999"; advance()) {
      if (line_.starts_with("    2C")) {
        read_nodes();
      } else if (line_.starts_with("    3C")) {
        read_elements();
      } else if (line_.starts_with("  100C")) {
        result_heading = line_;
      } else if (line_.starts_with(" -4  DISP ")) {
        read_displacements(result_heading);
      } else if (line_.starts_with(" -4  STRESS ") && !is_eigenmode(result_heading)) {
        if (!recovery_) determine_frame();
        read_stresses(result_heading, sink);
      }
    }
    if (!has_stresses_)
      throw InputError(file_, "the file has no stresses of a load", "Add *EL FILE with S to a static step");
    steps_.finish();
  }

 private:
  void advance() {
    if (!reader_.next(line_)) refuse_cut_off(reader_.where(), "the closing 9999 is missing");
  }

  static std::string_view columns(std::string_view line, std::size_t start, std::size_t width) {
    return start + width <= line.size() ? line.substr(start, width) : std::string_view();
  }

  [[nodiscard]] Label integer(std::string_view line, std::size_t start, std::size_t width) const {
    const std::string_view field = trim(columns(line, start, width));
    Label value = 0;
    const auto result = std::from_chars(field.data(), field.data() + field.size(), value);
    if (result.ec != std::errc() || value < 0) refuse_layout();
    return value;
  }

  [[noreturn]] void refuse_layout() const {
    if (reader_.unfinished()) refuse_cut_off(reader_.where(), "the last line is incomplete");
    throw InputError(
        reader_.where(), "this is not the text form of a .frd file",
        "Request results with *EL FILE and *NODE FILE; *ELEMENT OUTPUT and *NODE OUTPUT write binary");
  }

  void read_nodes() {
    if (recovery_ || !trim(line_).ends_with(" 1")) refuse_layout();
    for (advance(); !line_.starts_with(" -3"); advance()) {
      Vector3 position = Vector3::Zero();
      for (std::size_t k = 0; k < 3; ++k)
        position[static_cast<Eigen::Index>(k)] =
            parse_machine_number(columns(line_, 13 + 12 * k, 12)).value_or(kMissing);
      if (!is_known(position[0] + position[1] + position[2]) ||
          !mesh_.add_point(integer(line_, 3, 10), position))
        refuse_layout();
    }
  }

  void read_elements() {
    if (recovery_) refuse_layout();
    for (advance(); !line_.starts_with(" -3"); advance()) {
      const Label label = integer(line_, 3, 10);
      const auto type_index = static_cast<std::size_t>(integer(line_, 13, 5) - 1);
      if (type_index >= frd_types().size()) refuse_layout();
      const FrdType& type = frd_types()[type_index];
      std::vector<Label> listed;
      for (std::size_t k = 0; k < type.order.size(); ++k) {
        if (k % 10 == 0) advance();
        listed.push_back(integer(line_, 3 + 10 * (k % 10), 10));
      }
      std::vector<Label> nodes(listed.size());
      std::ranges::transform(type.order, nodes.begin(), [&](std::size_t index) { return listed[index]; });
      // Line elements are springs and the like, and have no stress to check.
      if (type.vtk_type == VTK_LINE || type.vtk_type == VTK_QUADRATIC_EDGE) continue;
      if (!mesh_.add_cell(label, type.vtk_type, nodes)) refuse_layout();
    }
  }

  static double time_in(std::string_view heading) {
    return parse_machine_number(columns(heading, 12, 12)).value_or(0);
  }

  /// A buckling step first gives the stresses of its load, at time 0.
  [[nodiscard]] bool is_eigenmode(std::string_view heading) const {
    constexpr Label kFrequency = 2;
    constexpr Label kBuckling = 4;
    const Label analysis = integer(heading, 56, 2);
    return analysis == kFrequency || (analysis == kBuckling && time_in(heading) != 0);
  }

  void read_displacements(std::string_view heading) {
    displacements_heading_ = heading.substr(0, 24);
    displacements_.assign(mesh_.point_count(), {kMissing, kMissing, kMissing});
    for (advance(); !line_.starts_with(" -3"); advance()) {
      const auto point = line_.starts_with(" -5") ? std::nullopt : mesh_.find_point(integer(line_, 3, 10));
      for (std::size_t k = 0; point && k < 3; ++k)
        displacements_[*point][static_cast<Eigen::Index>(k)] =
            parse_machine_number(columns(line_, 13 + 12 * k, 12)).value_or(kMissing);
    }
  }

  void read_stresses(std::string_view heading, const LoadCaseSink& sink) {
    LoadCase load_case{"", mesh_, true};
    if (heading.substr(0, 24) == displacements_heading_) load_case.displacements = std::move(displacements_);
    for (advance(); !line_.starts_with(" -3"); advance()) {
      if (line_.starts_with(" -5")) continue;
      const auto point = mesh_.find_point(integer(line_, 3, 10));
      if (!point) refuse_layout();
      Stress stress{};
      for (std::size_t k = 0; k < stress.size(); ++k) {
        stress[k] =
            result_stress(columns(line_, 13 + 12 * k, 12), options_.stress_scale(), file_, reader_.number());
      }
      load_case.samples.add(stress, *point);
    }
    const std::size_t count = load_case.samples.stresses.size();
    if (count == 0 || static_cast<Label>(count) != integer(heading, 24, 12))
      refuse_cut_off(reader_.where(), "the block lacks nodes");
    if (!steps_.complete(load_case, time_in(heading), *recovery_)) return;
    if (frame_ != options_.wanted && axes_vary_) {
      turn_into_cell_axes(load_case, [&](std::size_t cell) { return axes_[cell]; });
    } else if (frame_ != options_.wanted) {
      for (StressSamples* samples : {&load_case.samples, &load_case.error_bounds}) {
        for (Stress& stress : samples->stresses)
          stress = (frame_ == Frame::global ? to_material : to_global)(stress, axes_[0]);
      }
    }
    has_stresses_ = true;
    sink(std::move(load_case));
  }

  /// Finds the deck's element for each cell of the results, and takes its type and axes. Refuses a cell whose
  /// centre is not where the deck has it.
  void match_deck() {
    // The centres may differ by these shares of the distance from the origin, as the file rounds
    // coordinates, and of the cell's size. Both are chosen tolerances.
    constexpr double kCoordinateTolerance = 1e-4, kSizeTolerance = 0.01;
    for (std::size_t cell = 0; cell < mesh_.cell_count(); ++cell) {
      const Label label = mesh_.cell_label(cell);
      const auto deck_cell = deck_->mesh.find_cell(label);
      if (!deck_cell) refuse_other_deck(file_, *deck_, fmt::format("it has no solid element {}", label));
      const Vector3 a = mesh_.cell_centre(cell);
      const Vector3 b = deck_->mesh.cell_centre(*deck_cell);
      std::vector<std::size_t> corners;
      mesh_.cell_points(cell, corners);
      const Vector3 corner = mesh_.point(corners[0]);
      const double tolerance =
          kCoordinateTolerance * std::hypot(b[0], b[1], b[2]) +
          kSizeTolerance * std::hypot(a[0] - corner[0], a[1] - corner[1], a[2] - corner[2]);
      if (std::hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]) > tolerance)
        refuse_other_deck(file_, *deck_, fmt::format("element {} is in a different position", label));
      const FeModel::Element& element = deck_->elements[*deck_cell];
      cells_.push_back({element.type});
      if (element.axes) axes_.push_back(*element.axes);
      cylindrical_ = cylindrical_ || (element.oriented && !element.axes);
    }
    if (mesh_.cell_count() < deck_->mesh.cell_count()) {
      findings_.push_back({file_,
                           fmt::format("NOT CHECKED: {} of the deck's elements, which are not in the results",
                                       deck_->mesh.cell_count() - mesh_.cell_count()),
                           true});
    }
    axes_vary_ = std::ranges::any_of(axes_, [&](const Axes& axes) { return axes != axes_[0]; });
  }

  /// Decides which axes the file's stresses are in, refuses them if they cannot be given in the wanted frame,
  /// and sets up the recovery.
  void determine_frame() {
    if (mesh_.cell_count() == 0) refuse_layout();
    if (deck_) match_deck();
    if (cylindrical_ && (deck_->frd_frame != Frame::global || options_.wanted != Frame::global)) {
      throw InputError(file_, "nodal stresses cannot be checked in cylindrical axes",
                       "Use *EL PRINT and check the .dat file");
    }
    const bool oriented = axes_.size() == mesh_.cell_count();
    // Without orientations the solver's local axes are the global ones, whatever the deck asks for.
    const auto stated = !deck_ || (axes_.empty() && options_.frame) ? options_.frame : deck_->frd_frame;
    if (!stated && (deck_ || options_.wanted == Frame::material)) refuse_unknown_frame(file_);
    if (!stated) {
      throw InputError(file_, "a .frd file looks the same in global and in local axes",
                       "Give the .inp file too, or " + parameter("frame", "global"));
    }
    frame_ = deck_ && axes_.empty() && !options_.frame ? Frame::global : *stated;
    if (frame_ == Frame::material && (axes_vary_ || (!axes_.empty() && !oriented))) {
      throw InputError(
          file_, "these local stresses are averaged across different orientations, which can cancel them",
          "Use *EL PRINT and check the .dat file");
    }
    if (frame_ != options_.wanted && !oriented) {
      if (frame_ == Frame::material) refuse_material_frame(file_);
      refuse_unknown_orientation(file_, "the stresses are");
    }
    if (axes_vary_)
      findings_.push_back(
          {file_,
           "nodal stresses are averaged across orientations; the .dat file has each element's stresses"});
    const AxesOfCell local_axes = [this](std::size_t cell) {
      return axes_.empty() ? kGlobalAxes : axes_[cell];
    };
    recovery_.emplace(mesh_, std::move(cells_), frame_ == Frame::material ? local_axes : nullptr, file_);
  }

  LineReader reader_;
  Position file_;
  const FeModel* deck_;
  const ResultOptions& options_;
  std::vector<Finding>& findings_;
  StepResults steps_;
  std::string_view line_;
  Mesh mesh_;
  Frame frame_ = Frame::global;
  /// The material axes of the cells that have rectangular ones. Index it by cell only if all cells have them.
  std::vector<Axes> axes_;
  bool axes_vary_ = false;    ///< Whether `axes_` differ between cells.
  bool cylindrical_ = false;  ///< Whether any element has a cylindrical orientation.
  std::vector<CellInfo> cells_;
  std::optional<StressRecovery> recovery_;
  bool has_stresses_ = false;
  std::vector<Vector3> displacements_;
  std::string displacements_heading_;
};

}  // namespace

void read_frd(const std::filesystem::path& path, const FeModel* deck, const ResultOptions& options,
              const LoadCaseSink& sink, std::vector<Finding>& findings) {
  FrdReader(path, deck, options, findings).read(sink);
}

}  // namespace beadwise
