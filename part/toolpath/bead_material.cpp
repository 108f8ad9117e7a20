#include "part/toolpath/bead_material.hpp"

#include <algorithm>

#include "core/parallel.hpp"
#include "solver/process/bead_bond.hpp"
#include "solver/process/bead_heat.hpp"

namespace beadwise {
namespace {

bool is_extrapolated(const Model& model, const BeadClass& bead_class) {
  Setting setting = bead_class.setting;
  return std::ranges::any_of(std::array{0.0, 90 * kDegree}, [&](double angle) {
    if (model.space.states_angle()) setting.angle = angle;
    return model.distance(operate_delivering(model, setting, bead_class.delivered)) > 0;
  });
}

BeadMaterial material_of(const BeadClass& bead_class, const CardSource& source, std::optional<Basis> basis,
                         const CriterionKind& kind) {
  const auto criterion = [&](std::optional<Basis> wanted) {
    Card card = source.card_as_printed(bead_class.setting, wanted, bead_class.delivered);
    card.criterion = kind.name;
    return kind.make(card);
  };
  BeadMaterial material{criterion(basis), source.has_estimates() ? criterion(Basis::mean) : nullptr};
  material.elasticity = elasticity_of(material.allowable->card());
  material.extrapolated = source.model != nullptr ? is_extrapolated(*source.model, bead_class)
                                                  : material.allowable->card().extrapolated;
  return material;
}

}  // namespace

std::vector<BeadMaterial> bead_materials(const Toolpath& path, CardSource source, std::optional<Basis> basis,
                                         const CriterionKind& kind) {
  const std::size_t main = path.main_class();
  if (!source.measured_at) source.measured_at = path.classes[main].setting;
  std::vector<BeadMaterial> materials(path.classes.size());
  parallel_for(materials.size(), [&](std::size_t i) {
    if (!path.classes[i].problem.empty() || path.classes[i].volume == 0) return;
    try {
      materials[i] = material_of(path.classes[i], source, basis, kind);
    } catch (const InputError&) {
      // Any other class is left without strength, and counts as void.
      if (i == main) throw;
    }
  });
  return materials;
}

LayerBond::LayerBond(const CardSource& source, double coupon_time)
    : model_(source.model), coupon_time_(coupon_time) {
  if (model_ == nullptr && is_known(source.polymer_at({}).density))
    priors_.emplace(source.polymer_at({}), Printer());
}

double LayerBond::share(const Setting& setting, double layer_time) const {
  const ProcessModel* physics = model_ != nullptr ? &model_->physics : priors_ ? &*priors_ : nullptr;
  if (layer_time <= coupon_time_ || physics == nullptr) return 1;
  const Operation operation = model_ != nullptr ? model_->operate(setting) : physics->operate(setting);
  const double healing_time = physics->value(Response::strength, "healing_time") *
                              operation.polymer->healing_time / operation.reference->healing_time;
  const auto healed = [&](double delay) {
    return healed_fraction(weld_time(*operation.polymer, bead_of(operation), delay), healing_time);
  };
  return std::fmin(healed(layer_time) / healed(coupon_time_), 1.0);
}

}  // namespace beadwise
