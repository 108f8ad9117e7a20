#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "envelope/check/layer_maps.hpp"
#include "envelope/criteria/criterion.hpp"
#include "mechanics/laminate.hpp"
#include "mechanics/loads/load_case.hpp"

namespace beadwise {

/// The verdict of the layer that fails first. `layers` are maps from `stress` to each layer's material axes,
/// as from `layer_maps`. If there are none, the stress is already in material axes.
Verdict judge_layers(const Criterion& criterion, std::span<const Matrix6d> layers, const Stress& stress);

/// The worst verdict at a place (a cell or a point) of the mesh. Its failure index is missing if no load case
/// has a stress there.
struct PlaceVerdict {
  Verdict verdict{kMissing};
  std::uint32_t load_case = 0;  ///< The index of the load case that gives the verdict.
  /// How many load cases had a stress here, counted from the first up to any that had none.
  std::uint32_t cases_covered = 0;
};

/// A place of a mesh, and the verdict there.
struct LocatedVerdict {
  PlaceVerdict result;
  std::size_t place = 0;
};

/// The results of one load case over the whole mesh.
struct CaseSummary {
  double failure_index = 0;                ///< The largest of any place.
  double largest_displacement = kMissing;  ///< In the mesh's unit of length.
  /// The displacement of each point. Only the first `FieldCheck::kMostDisplacementFields` load cases that
  /// have displacements keep them.
  std::vector<Vector3> displacements;
};

/// Checks the stresses of a mesh against a criterion, one load case at a time. For each place it keeps the
/// worst verdict over the stresses there, the layers and the load cases. A place is a point of the mesh if
/// `at_points()`, and otherwise a cell.
class FieldCheck {
 public:
  /// A chosen limit on the memory that displacements take.
  static constexpr std::size_t kMostDisplacementFields = 16;

  /// `layers` are as in `judge_layers`. The criterion, and whatever a `CellJudge` refers to, must live until
  /// `close`.
  FieldCheck(const Criterion& criterion, std::vector<Matrix6d> layers)
      : criterion_(&criterion), card_(criterion.card()), layers_(std::move(layers)) {}

  /// Judges a stress in a material that differs from cell to cell. It is called from several threads at once.
  using CellJudge = std::function<Verdict(std::size_t cell, const Stress& stress)>;
  /// The criterion supplies only the card, which names the material and its basis in reports.
  FieldCheck(const Criterion& criterion, CellJudge judge)
      : criterion_(&criterion), card_(criterion.card()), judge_(std::move(judge)) {}

  /// Checks a further load case. All load cases must have the same mesh; only their number of places is
  /// verified.
  void add(const LoadCase& load_case);
  /// Lets go of the criterion, so that the results can outlive it. A later `add` throws.
  void close() {
    criterion_ = nullptr;
    judge_ = nullptr;
  }

  [[nodiscard]] const Mesh& mesh() const { return mesh_; }
  [[nodiscard]] bool at_points() const { return at_points_; }
  [[nodiscard]] const std::vector<PlaceVerdict>& places() const { return places_; }
  [[nodiscard]] const std::vector<std::string>& case_names() const { return case_names_; }
  [[nodiscard]] const Card& card() const { return card_; }

  [[nodiscard]] const std::vector<CaseSummary>& cases() const { return cases_; }
  /// The stress behind each place's verdict, in Pa and in the frame of the load cases.
  [[nodiscard]] const std::vector<std::array<float, 6>>& stresses() const { return stresses_; }

  /// Whether the worst place touches the edge of a support or a nodal load.
  [[nodiscard]] bool is_worst_near_support() const {
    return worst_near_support_ > worst_elsewhere_.result.verdict.index;
  }
  /// The worst place away from supports and nodal loads. Its failure index is 0 if there is none.
  [[nodiscard]] const LocatedVerdict& worst_elsewhere() const { return worst_elsewhere_; }
  /// The estimated share by which the mesh may understate the worst failure index, or the worst one away from
  /// supports if that share is larger. Missing if the stresses allow no estimate.
  [[nodiscard]] double mesh_error() const;

  [[nodiscard]] Label label(std::size_t place) const {
    return at_points_ ? mesh_.point_label(place) : mesh_.cell_label(place);
  }
  [[nodiscard]] Vector3 position(std::size_t place) const {
    return at_points_ ? mesh_.point(place) : mesh_.cell_centre(place);
  }
  /// "element", "node", "cell" or "point".
  [[nodiscard]] std::string_view place_noun() const;

 private:
  [[nodiscard]] std::vector<double> indices_of(const StressSamples& samples) const;
  [[nodiscard]] Verdict verdict_of(const StressSamples& samples, std::size_t sample, double index) const;
  void add_displacements(const LoadCase& load_case);

  const Criterion* criterion_;
  Card card_;
  std::vector<Matrix6d> layers_;
  CellJudge judge_;
  Mesh mesh_;
  bool at_points_ = false;
  std::vector<PlaceVerdict> places_;
  std::vector<std::array<float, 6>> stresses_;
  std::vector<std::string> case_names_;
  std::vector<CaseSummary> cases_;
  LocatedVerdict worst_elsewhere_{{{0}}};
  double worst_near_support_ = 0;
  /// The largest failure indices of the load cases' `error_bounds`.
  double bound_near_support_ = 0, bound_elsewhere_ = 0;
  bool has_error_estimate_ = true;
};

/// The worst verdict over all stresses and layers. `layers` are as in `judge_layers`.
Verdict worst_verdict(const Criterion& criterion, std::span<const Matrix6d> layers,
                      std::span<const Stress> stresses);

}  // namespace beadwise
