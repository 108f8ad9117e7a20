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
#include "mechanics/loads/fe_model.hpp"
#include "mechanics/loads/load_case.hpp"

/// Stress results of FEA solvers. No reader guesses a frame or an order of components.
namespace beadwise {

inline constexpr std::array<Choice<Frame>, 2> kFrames{
    {{"material", Frame::material}, {"global", Frame::global}}};

struct ResultOptions {
  /// The frame in which to deliver the stresses. For `material`, the files must say how the material lies.
  Frame wanted = Frame::material;
  std::optional<Frame> frame;       ///< That of a file which does not say.
  std::optional<Unit> unit;         ///< Of a file which does not say; MPa if empty.
  std::vector<std::string> arrays;  ///< The stress arrays of a VTK file; all if empty.
  std::string order;                ///< Of unnamed components, such as "xx,yy,zz,xy,xz,yz".
  std::string bead_array;           ///< A VTK array of bead directions, or of raster angles in degrees.
  std::optional<Vector3> build_direction;  ///< For `bead_array`.
  /// Of the printed material, if known: its stiffness shows a deck's units, and its glass transition how hot
  /// the deck may be.
  double modulus = kMissing, glass_transition = kMissing;

  /// Is told each file that the results rest on, such as those that a deck includes. May be empty.
  std::function<void(const std::filesystem::path& file)> note_input;

  [[nodiscard]] double stress_scale() const { return unit ? unit->scale : kMegapascal; }
};

/// Receives each deck after its load cases, with the file of its results and what stands before the names of
/// its steps in those of the load cases.
using DeckSink =
    std::function<void(const FeModel& deck, const std::filesystem::path& results, const std::string& prefix)>;

/// Whether the file's extension is that of a mesh result, and not of a table.
bool is_mesh_result(const std::filesystem::path& path);

/// The files that `read_results` may open, but for those that a deck includes: those given, and their
/// partners of the same name.
std::vector<std::filesystem::path> result_files(std::span<const std::filesystem::path> paths);

/// Reads `.vtu`, `.vtk`, and CalculiX `.dat` and `.frd` files. The last two go with the `.inp` among `paths`,
/// or else with that of their own name. Refuses results that are cut off, not finite, or of different meshes.
/// The load cases have their stresses at the surface too, as `StressRecovery` gives them.
void read_results(std::span<const std::filesystem::path> paths, const ResultOptions& options,
                  const LoadCaseSink& sink, std::vector<Finding>& findings, const DeckSink& deck_sink = {});

/// Whether any stress is more than the rounding of a solver.
bool has_stress(const LoadCase& load_case);
/// Refuses a load case without any stress, and one whose unit is not known and cannot be MPa.
void require_plausible_stresses(const LoadCase& load_case, bool unit_is_known, const Position& where);
/// No printed part is analysed at stresses above this, so without a unit they are not in MPa.
inline constexpr double kLargestPlausibleStress = 1e4 * kMegapascal;
[[noreturn]] void refuse_as_pascals(const Position& where, double stress);

/// Throws the error that asks for the frame or orientation which a file lacks.
[[noreturn]] void refuse_unknown_frame(const Position& where);
[[noreturn]] void refuse_unknown_orientation(const Position& where, const std::string& subject);
[[noreturn]] void refuse_material_frame(const Position& where);

}  // namespace beadwise
