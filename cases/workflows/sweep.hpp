#pragma once

#include "cases/workflows/setting_sweep.hpp"
#include "envelope/criteria.hpp"
#include "envelope/criteria/surface.hpp"
#include "envelope/predicted_card.hpp"
#include "mechanics/axes.hpp"

namespace beadwise {

/// A material of a sweep. One that is no model has the same card at every setting.
struct SweptModel {
  std::string name;
  /// Measured values belong to the `usual_setting`, unless the source says otherwise.
  CardSource source;
  std::shared_ptr<const Model> model;  ///< Keeps the source's model alive, if nothing else does.
};

/// A setting that is crossed with the levels.
struct BaseSetting {
  Setting setting;
  std::optional<Finding> problem;  ///< Why its cases cannot be made.
};

struct SweptLoad {
  std::string name;
  std::vector<Stress> stresses;
};

/// Each model at each base setting, combination of levels and criterion is a case. The last varies fastest.
struct Sweep {
  std::vector<SweptModel> models;
  std::vector<BaseSetting> bases{{}};
  SettingSweep levels{{}};
  std::vector<const CriterionKind*> criteria{&criterion_kinds().front()};
  std::vector<SweptLoad> loads;
  /// The build direction, for loads in global axes. A setting's angle is then the raster's.
  std::optional<Vector3> build_direction;
  std::optional<Basis> basis;  ///< As in `CardSource::card`.
  int divisions = 0;           ///< As in `envelope_surface`; 0 makes no surface.

  [[nodiscard]] std::size_t size() const {
    return models.size() * bases.size() * levels.size() * criteria.size();
  }
};

/// What a sweep finds at one setting.
struct SweptEnvelope {
  Card card;
  std::optional<Surface> surface;  ///< The envelope over s11, s22 and s12.
  double force;                    ///< The extrusion force; missing without a model.
  double off_axis_strength;        ///< The tensile strength at the setting's angle.
  std::vector<Verdict> verdicts;   ///< The worst verdict of each load case.
};

struct SweepCase {
  const SweptModel* model;
  const CriterionKind* criterion;
  Setting setting;
  std::optional<SweptEnvelope> envelope;  ///< Empty if the case failed.
  std::optional<Finding> base_problem;    ///< Set if the case failed because of its base setting.
  std::optional<InputError> error;        ///< Set if the case failed because its envelope was refused.
};

/// Computes one case. Cases are independent, so any thread or process may take any of them. A case that
/// fails throws nothing. The result points into the sweep.
SweepCase sweep_case(const Sweep& sweep, std::size_t index);

/// The further factors that any of the models has, sorted by name.
std::vector<std::string> factors_of(std::span<const SweptModel> models);

}  // namespace beadwise
