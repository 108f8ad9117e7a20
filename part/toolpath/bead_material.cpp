#include "part/toolpath/bead_material.hpp"

#include <algorithm>

#include "core/parallel.hpp"
#include "materials/assumptions.hpp"
#include "solver/process/bead_bond.hpp"
#include "solver/process/bead_heat.hpp"

namespace beadwise {
namespace {

/// The predicted tensile strengths of one class of beads.
struct Strengths {
  std::array<Prediction, 2> by_direction;  ///< Along the beads and across them.
  bool extrapolated = false;
};

Strengths strengths_of(const Model& model, const BeadClass& bead_class) {
  Strengths result;
  Setting setting = bead_class.setting;
  for (std::size_t k = 0; k < 2; ++k) {
    if (model.space.states_angle()) setting.angle = k == 0 ? 0 : 90 * kDegree;
    const Operation operation = operate_delivering(model, setting, bead_class.delivered);
    result.by_direction.at(k) = model.predict(Response::strength, operation);
    result.extrapolated = result.extrapolated || model.distance(operation) > 0;
  }
  return result;
}

BeadMaterial material_of(const BeadClass& bead_class, const Strengths& main, CardSource source, Basis basis,
                         const CriterionKind& kind) {
  const Strengths strengths = strengths_of(source.model, bead_class);
  // The factor on measured strengths. `fmin` gives 1 where the delivered share is missing.
  const double share = std::min({std::fmin(bead_class.delivered, 1),
                                 strengths.by_direction[0].value / main.by_direction[0].value,
                                 strengths.by_direction[1].value / main.by_direction[1].value});
  for (const PropertyInfo& info : all_properties()) {
    const CardValue value = source.measured.entry(info.property);
    if (info.section == "strength")
      source.measured.set(info.property, share * value.value, value.provenance, value.where);
  }
  const auto criterion = [&](Basis wanted) {
    Card card = with_assumptions(source.card_as_printed(bead_class.setting, wanted, bead_class.delivered));
    card.criterion = kind.name;
    return kind.make(card);
  };
  BeadMaterial material{criterion(basis), criterion(Basis::mean)};
  material.elasticity = elasticity_of(material.mean->card());
  for (std::size_t k = 0; k < 2; ++k)
    material.strength_intervals.at(k) = {
        strengths.by_direction.at(k).low / strengths.by_direction.at(k).value,
        strengths.by_direction.at(k).high / strengths.by_direction.at(k).value};
  material.modulus_interval = material.strength_intervals[0];
  if (source.model.predicts(Response::modulus)) {
    const Prediction modulus =
        source.model.predict(Response::modulus, source.model.operate(bead_class.setting));
    material.modulus_interval = {modulus.low / modulus.value, modulus.high / modulus.value};
  }
  material.extrapolated = strengths.extrapolated;
  return material;
}

}  // namespace

std::vector<BeadMaterial> bead_materials(const Toolpath& path, const CardSource& source, Basis basis,
                                         const CriterionKind& kind) {
  const std::size_t main = path.main_class();
  const Strengths reference = strengths_of(source.model, {path.classes[main].setting});
  std::vector<BeadMaterial> materials(path.classes.size());
  parallel_for(materials.size(), [&](std::size_t i) {
    if (!path.classes[i].problem.empty() || path.classes[i].volume == 0) return;
    try {
      materials[i] = material_of(path.classes[i], reference, source, basis, kind);
    } catch (const InputError&) {
      // Any other class is left without strength, and counts as void.
      if (i == main) throw;
    }
  });
  return materials;
}

double layer_bond(const Model& model, const Setting& setting, double layer_time, double coupon_time) {
  if (layer_time <= coupon_time) return 1;
  const Operation operation = model.operate(setting);
  const double healing_time = model.physics.value(Response::strength, "healing_time") *
                              operation.polymer->healing_time / operation.reference->healing_time;
  const auto healed = [&](double delay) {
    return healed_fraction(weld_time(*operation.polymer, bead_of(operation), delay), healing_time);
  };
  return std::min(healed(layer_time) / healed(coupon_time), 1.0);
}

}  // namespace beadwise
