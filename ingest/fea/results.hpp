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
  /// The frame in which to deliver the stresses. For `material`, the files or `bead_array` must give the
  /// material axes.
  Frame wanted = Frame::material;
  std::optional<Frame> frame;       ///< The frame of the stresses in a file that does not state it.
  std::optional<Unit> unit;         ///< The stress unit of a file that does not state it; MPa if empty.
  std::vector<std::string> arrays;  ///< The VTK arrays to read; if empty, those named like a stress.
  std::string order;                ///< The order of unnamed VTK components, such as "xx,yy,zz,xy,xz,yz".
  std::string bead_array;           ///< A VTK cell array of bead directions, or of raster angles in degrees.
  std::optional<Vector3> build_direction;  ///< Required with `bead_array`.
  /// Properties of the printed material, if known. The modulus shows which units a deck is in, and the glass
  /// transition temperature limits how hot the deck may be.
  double modulus = kMissing, glass_transition = kMissing;

  /// Called with each file that the results depend on, such as those that a deck includes. May be null.
  std::function<void(const std::filesystem::path& file)> note_input;

  /// The factor from the file's stresses to Pa.
  [[nodiscard]] double stress_scale() const { return unit ? unit->scale : kMegapascal; }
};

/// Receives each deck after its load cases, with the path of its results. The name of a load case is `prefix`
/// followed by the name of its step.
using DeckSink =
    std::function<void(const FeModel& deck, const std::filesystem::path& results, const std::string& prefix)>;

/// Whether the file's extension is that of a mesh result, and not of a table.
bool is_mesh_result(const std::filesystem::path& path);

/// The files that `read_results` may open, apart from those that a deck includes: the given ones, and any
/// .inp, .dat or .frd file of the same name beside them.
std::vector<std::filesystem::path> result_files(std::span<const std::filesystem::path> paths);

/// Reads `.vtu`, `.vtk`, and CalculiX `.dat` and `.frd` files, and passes their load cases to `sink`. A
/// CalculiX file is paired with the `.inp` among `paths` if there is just one, or else with the `.inp` of the
/// same name. Refuses results that are cut off, not finite, or on different meshes. The load cases include
/// the surface stresses that `StressRecovery` adds.
void read_results(std::span<const std::filesystem::path> paths, const ResultOptions& options,
                  const LoadCaseSink& sink, std::vector<Finding>& findings, const DeckSink& deck_sink = {});

/// Whether any stress exceeds a solver's rounding error.
bool has_stress(const LoadCase& load_case);
/// Refuses a load case without any stress, and one of unknown unit whose stresses are too large to be in MPa.
void require_plausible_stresses(const LoadCase& load_case, bool unit_is_known, const Position& where);
/// No printed part is analysed at stresses above this, so without a unit they are not in MPa.
inline constexpr double kLargestPlausibleStress = 1e4 * kMegapascal;
/// A stress above this, in Pa, counts as not finite. The limit leaves room to square it.
inline constexpr double kLargestFiniteStress = 1e100;
/// Throws the error that asks for the unit of a stress which is too large to be in MPa.
[[noreturn]] void refuse_as_pascals(const Position& where, double stress);

/// Throws the error for a file that does not say which axes its stresses are in.
[[noreturn]] void refuse_unknown_frame(const Position& where);
/// Throws the error for global stresses without material axes. `subject` opens it, as in "the stresses are".
[[noreturn]] void refuse_unknown_orientation(const Position& where, const std::string& subject);
/// Throws the error for stresses in material axes where global ones are needed.
[[noreturn]] void refuse_material_frame(const Position& where);

}  // namespace beadwise
