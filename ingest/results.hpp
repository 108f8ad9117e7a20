#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/choice.hpp"
#include "core/units.hpp"
#include "ingest/mesh.hpp"

/// Stress results of FEA solvers. No reader guesses a frame or an order of components.
namespace beadwise {

enum class Frame : std::uint8_t { material, global };
inline constexpr std::array<Choice<Frame>, 2> kFrames{
    {{"material", Frame::material}, {"global", Frame::global}}};

/// The stresses of one load on a mesh, all finite.
struct LoadCase {
  std::string name;
  Mesh mesh;
  bool at_points = false;  ///< Whether places are the mesh's points; otherwise they are its cells.
  std::vector<Stress> stresses;
  /// The place of each stress, where a place has several or none. Empty if they go one to one.
  std::vector<std::uint32_t> places;

  [[nodiscard]] std::size_t place_count() const { return at_points ? mesh.point_count() : mesh.cell_count(); }
  [[nodiscard]] std::size_t place_of(std::size_t stress) const {
    return places.empty() ? stress : places[stress];
  }
};

struct ResultOptions {
  /// The frame in which to deliver the stresses. For `material`, the files must say how the material lies.
  Frame wanted = Frame::material;
  std::optional<Frame> frame;       ///< That of a file which does not say.
  std::optional<Unit> unit;         ///< Of a file which does not say; MPa if empty.
  std::vector<std::string> arrays;  ///< The stress arrays of a VTK file; all if empty.
  std::string order;                ///< Of unnamed components, such as "xx,yy,zz,xy,xz,yz".
  std::string bead_array;           ///< A VTK array of bead directions, or of raster angles in degrees.
  std::optional<Vector3> build_direction;  ///< For `bead_array`.

  [[nodiscard]] double stress_scale() const { return unit ? unit->scale : kMegapascal; }
};

/// Receives each load case in turn, so that only one is in memory.
using LoadCaseSink = std::function<void(LoadCase&& load_case)>;

/// Whether the file's extension is that of a mesh result, and not of a table.
bool is_mesh_result(const std::filesystem::path& path);

/// The files that `read_results` will open: those given, and each one's partner of the same name.
std::vector<std::filesystem::path> result_files(std::span<const std::filesystem::path> paths);

/// Reads `.vtu`, `.vtk`, and CalculiX `.dat` and `.frd` files. The last two go with the `.inp` among `paths`,
/// or else with that of their own name. Refuses results that are cut off, not finite, or of different meshes.
void read_results(std::span<const std::filesystem::path> paths, const ResultOptions& options,
                  const LoadCaseSink& sink, std::vector<Finding>& findings);

/// Turns global stresses into the axes of each cell. A stress at a point is repeated for each cell around it.
void turn_into_cell_axes(LoadCase& load_case, const std::function<Axes(std::size_t cell)>& axes_of);

/// Throws the error that asks for the frame or orientation which a file lacks.
[[noreturn]] void refuse_unknown_frame(const Position& where);
[[noreturn]] void refuse_unknown_orientation(const Position& where, const std::string& subject);
[[noreturn]] void refuse_material_frame(const Position& where);

}  // namespace beadwise
