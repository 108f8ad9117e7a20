#include <fmt/core.h>

#include "core/version.hpp"
#include "envelope/criteria/ssic.hpp"
#include "envelope/export/formats.hpp"
#include "io/json_text.hpp"

namespace beadwise {
namespace {

Node tensor_node(const ExportJob& job) {
  const StrengthTensor f = ssic_tensor(job.card);
  const double unit = job.units.stress;
  Node table = Node::table();
  for (std::size_t k = 0; k < 3; ++k) {
    table.set(fmt::format("F{0}{0}", k + 1), f.linear.at(k) * unit);
    table.set(fmt::format("F{0}{0}{0}{0}", k + 1), f.normal.at(k) * unit * unit);
  }
  for (std::size_t k = 0; k < 3; ++k) {
    const StrengthTensor::Plane& plane = f.planes.at(k);
    const auto set = [&](std::string_view pattern, double value) {
      table.set(fmt::format(fmt::runtime(pattern), kPlaneAxes.at(k)[0] + 1, kPlaneAxes.at(k)[1] + 1),
                value * unit * unit);
    };
    set("F{0}{1}{0}{1}", plane.shear);
    set("F{0}{0}{1}{1}_same_sign", plane.coupling.high);
    set("F{0}{0}{1}{1}_opposite_sign", plane.coupling.low);
    set("F{0}{0}{0}{1}", plane.shear_coupling[0]);
    set("F{1}{1}{0}{1}", plane.shear_coupling[1]);
  }
  table.set("denies_pressure_credit", f.denies_pressure_credit);
  return table;
}

}  // namespace

Export json_card(const ExportJob& job) {
  Node document = Node::table({{"format", "beadwise-material"},
                               {"version", 1},
                               {"program", program_signature()},
                               {"name", job.card.name},
                               {"basis", basis_name(job.card)},
                               {"recipe", name_in(kRecipes, job.card.recipe)},
                               {"units", job.units.description},
                               {"notes", Node::list(job.card.notes)}});
  document.set("evidence", name_in(kEvidence, job.card.evidence));
  Node& values = document.set("values", Node::table());
  for (const PropertyInfo& info : all_properties()) {
    if (!job.card.has(info.property)) continue;
    values.set(
        info.name,
        Node::table({{"value", job[info.property]},
                     {"provenance", name_in(kProvenances, job.card.entry(info.property).provenance)}}));
  }
  document.set("ssic", tensor_node(job));
  if (job.card.has(Property::E1)) {
    document.set("component_order", Node::list(kComponentNames));
    Node& rows = document.set("stiffness", Node::list());
    const Matrix6d stiffness = stiffness_matrix(elasticity_of(job.card)) / job.units.stress;
    for (const auto& row : stiffness.rowwise()) {
      rows.push(Node::list(row));
    }
  }
  return {to_json(document)};
}

}  // namespace beadwise
