#pragma once

#include "envelope/check/assessment.hpp"

namespace beadwise {

/// How the beads lie in the axes of the stresses. Without a build direction, the stresses are in material
/// axes.
struct BeadLayout {
  std::optional<Vector3> build_direction;
  /// The angles of the layers from x about the build direction. Several are alternating layers.
  std::vector<double> raster;
};

/// Judges stresses one at a time by a card's own criterion. Const calls are safe from any thread.
class StressJudge {
 public:
  /// Refuses raster angles without a build direction.
  StressJudge(const Card& card, BeadLayout layout);

  [[nodiscard]] const Criterion& criterion() const { return *criterion_; }
  [[nodiscard]] const BeadLayout& layout() const { return layout_; }
  /// From a global stress to that in each layer; empty without raster angles.
  [[nodiscard]] const std::vector<Matrix6d>& layers() const { return layers_; }

  /// The verdict of the layer that fails first. Refuses a layout with a build direction and no raster.
  [[nodiscard]] Verdict judge(const Stress& stress) const;
  /// For a global stress at a place with a raster angle of its own.
  [[nodiscard]] Verdict judge(const Stress& stress, double raster_angle) const;

 private:
  std::unique_ptr<Criterion> criterion_;
  BeadLayout layout_;
  std::vector<Matrix6d> layers_;
};

struct CheckOptions {
  BeadLayout layout;
  double min_reserve = kMissing;  ///< See `Assessment::falls_short`.
};

struct StressCheck {
  std::vector<Verdict> verdicts;  ///< One for each stress.
  Assessment assessment;          ///< Its places are indices into them.
};

/// Checks stresses, in Pa, against a card. Refuses a list without any stress, as a load that was not applied
/// gives one.
StressCheck check_stresses(const Card& card, std::span<const Stress> stresses,
                           const CheckOptions& options = {});

/// What a solver's results say besides their stresses.
struct ResultRemarks {
  std::string source;  ///< Their name in messages.
  Buckling buckling;
  std::vector<Finding> findings;
};
/// Passes each load case of one mesh to the sink, so that only one need be in memory.
using LoadCaseSource = std::function<ResultRemarks(const LoadCaseSink& sink)>;

struct MeshCheck {
  FieldCheck field;
  Assessment assessment;
};

/// Checks the load cases of a mesh against a card. Each place gets its worst verdict.
MeshCheck check_mesh(const Card& card, const LoadCaseSource& load_cases, const CheckOptions& options = {});

}  // namespace beadwise
