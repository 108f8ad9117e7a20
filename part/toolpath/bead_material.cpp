#include "part/toolpath/bead_material.hpp"

#include <algorithm>

#include "core/parallel.hpp"
#include "materials/assumptions.hpp"
#include "solver/process/bead_bond.hpp"
#include "solver/process/bead_heat.hpp"

namespace beadwise {
namespace {

struct Strengths {
  std::array<Prediction, 2> of;  ///< Along the beads and across them.
  bool extrapolated = false;
};

Strengths strengths_of(const Model& model, const BeadClass& own) {
  Strengths result;
  Setting setting = own.setting;
  for (std::size_t k = 0; k < 2; ++k) {
    if (model.space.states_angle()) setting.angle = k == 0 ? 0 : 90 * kDegree;
    const Operation operation = operate_delivering(model, setting, own.delivered);
    result.of.at(k) = model.predict(Response::strength, operation);
    result.extrapolated = result.extrapolated || model.distance(operation) > 0;
  }
  return result;
}

BeadMaterial material_of(const BeadClass& own, const Strengths& main, CardSource source, Basis basis,
                         const CriterionKind& kind) {
  const Strengths strengths = strengths_of(source.model, own);
  const double share = std::min({std::fmin(own.delivered, 1), strengths.of[0].value / main.of[0].value,
                                 strengths.of[1].value / main.of[1].value});
  for (const PropertyInfo& info : all_properties()) {
    const CardValue value = source.measured.entry(info.property);
    if (info.section == "strength")
      source.measured.set(info.property, share * value.value, value.provenance, value.where);
  }
  const auto criterion = [&](Basis wanted) {
    Card card = with_assumptions(source.card_as_printed(own.setting, wanted, own.delivered));
    card.criterion = kind.name;
    return kind.make(card);
  };
  BeadMaterial material{criterion(basis), criterion(Basis::mean)};
  material.elasticity = elasticity_of(material.mean->card());
  for (std::size_t k = 0; k < 2; ++k)
    material.interval.at(k) = {strengths.of.at(k).low / strengths.of.at(k).value,
                               strengths.of.at(k).high / strengths.of.at(k).value};
  material.modulus_interval = material.interval[0];
  if (source.model.predicts(Response::modulus)) {
    const Prediction modulus = source.model.predict(Response::modulus, source.model.operate(own.setting));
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
