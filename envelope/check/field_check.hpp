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

/// The verdict of the layer that fails first. Without `layers`, the stress is already in material axes.
Verdict judge_layers(const Criterion& criterion, std::span<const Matrix6d> layers, const Stress& stress);

/// The worst verdict at a place of the mesh. Its index is missing if no load case has a stress there.
struct PlaceVerdict {
  Verdict verdict{kMissing};
  std::uint32_t load_case = 0;
  std::uint32_t cases_covered = 0;  ///< How many of the first load cases had a stress here.
};

/// A place of a mesh, and the verdict there.
struct LocatedVerdict {
  PlaceVerdict result;
  std::size_t place = 0;
};

/// What one load case does to the whole mesh.
struct CaseSummary {
  double failure_index = 0;
  double largest_displacement = kMissing;  ///< In the mesh's unit of length.
  std::vector<Vector3> displacements;  ///< Kept for the first `FieldCheck::kMostShapes` cases that have any.
};

/// Gathers the worst over the stresses of each place, over the layers, and over the load cases.
class FieldCheck {
 public:
  static constexpr std::size_t kMostShapes = 16;

  /// The criterion, and whatever a `CellJudge` refers to, must live until the last `add`. The results do not
  /// need them.
  FieldCheck(const Criterion& criterion, std::vector<Matrix6d> layers)
      : criterion_(&criterion), card_(criterion.card()), layers_(std::move(layers)) {}

  /// For a material that differs from cell to cell. The criterion gives only the card that names it.
  using CellJudge = std::function<Verdict(std::size_t cell, const Stress& stress)>;
  FieldCheck(const Criterion& criterion, CellJudge judge)
      : criterion_(&criterion), card_(criterion.card()), judge_(std::move(judge)) {}

  void add(const LoadCase& load_case);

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
  /// The worst place that does not; its index is 0 if there is none.
  [[nodiscard]] const LocatedVerdict& worst_elsewhere() const { return worst_elsewhere_; }
  /// The share by which the worst index, or that elsewhere, may be too low; missing if the stresses do not
  /// show it.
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
  double bound_near_support_ = 0, bound_elsewhere_ = 0;
  bool has_error_estimate_ = true;
};

/// The worst verdict over all stresses and layers.
Verdict worst_of(const Criterion& criterion, std::span<const Matrix6d> layers,
                 std::span<const Stress> stresses);

}  // namespace beadwise
