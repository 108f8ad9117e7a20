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

/// Judges stresses one at a time by the criterion that a card names. Const calls are safe from any thread.
class StressJudge {
 public:
  /// Refuses raster angles without a build direction.
  StressJudge(const Card& card, BeadLayout layout);

  [[nodiscard]] const Criterion& criterion() const { return *criterion_; }
  [[nodiscard]] const BeadLayout& layout() const { return layout_; }
  /// The maps from a global stress to the stress in each layer's material axes; empty without raster angles.
  [[nodiscard]] const std::vector<Matrix6d>& layers() const { return layers_; }

  /// The verdict of the layer that fails first. Refuses a layout with a build direction and no raster.
  [[nodiscard]] Verdict judge(const Stress& stress) const;
  /// The verdict for a global stress in beads at `raster_angle`, in place of the layout's angles. Refuses a
  /// layout without a build direction.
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
  Assessment assessment;          ///< Its places are indices into `verdicts`.
};

/// Checks stresses, in Pa, against a card. Refuses a list that is empty or all zero, which suggests that the
/// load was never applied.
StressCheck check_stresses(const Card& card, std::span<const Stress> stresses,
                           const CheckOptions& options = {});

/// What a solver's results say besides their stresses.
struct ResultRemarks {
  std::string source;  ///< The name of the results in messages.
  Buckling buckling;
  std::vector<Finding> findings;
};
/// Passes each load case of one mesh to the sink, so that only one need be in memory.
using LoadCaseSource = std::function<ResultRemarks(const LoadCaseSink& sink)>;

struct MeshCheck {
  FieldCheck field;
  Assessment assessment;
};

/// Checks the load cases of a mesh against a card. Each element or node gets its worst verdict.
MeshCheck check_mesh(const Card& card, const LoadCaseSource& load_cases, const CheckOptions& options = {});

}  // namespace beadwise
