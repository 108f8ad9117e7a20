#include "cases/path_report.hpp"

#include <fmt/core.h>

#include <map>

#include "cases/summaries.hpp"
#include "core/records.hpp"
#include "solver/feed_limit.hpp"
#include "viz/vtk_path.hpp"

namespace beadwise {
namespace {

/// The beads of the part that share one fault.
struct Excess {
  std::string cause;
  double filament = 0;
  std::size_t first = 0;
};

Node excesses_of(const Toolpath& path, std::span<const BeadForce> forces) {
  std::array<Excess, kFeedLimitCauses.size() + 1> excesses;
  double total = 0;
  for (std::size_t i = 0; i < path.beads.size(); ++i) {
    if (!path.summary.is_part(path.beads[i].role)) continue;
    const BeadForce& own = forces[path.class_of[i]];
    total += path.beads[i].filament;
    for (std::size_t k = 0; k < excesses.size(); ++k) {
      if (k < own.exceeds.size() ? !own.exceeds.at(k) : own.outside.empty()) continue;
      if (excesses.at(k).cause.empty())
        excesses.at(k) = {k < own.exceeds.size() ? fmt::format("over the limit of {}", kFeedLimitCauses.at(k))
                                                 : "outside the calibrated range",
                          0, i};
      excesses.at(k).filament += path.beads[i].filament;
    }
  }
  Node list = Node::list();
  for (const auto& [cause, filament, first] : excesses) {
    const Extrusion& bead = path.beads[first];
    if (!cause.empty())
      list.push(Node::table({{"beads", cause},
                             {"percent", 100 * filament / total},
                             {"first_line", std::size_t{bead.line}},
                             {"x_mm", bead.x0 / kMillimetre},
                             {"y_mm", bead.y0 / kMillimetre},
                             {"z_mm", bead.top / kMillimetre}}));
  }
  return list;
}

}  // namespace

void report_forces(const Toolpath& path, const Model& model, const std::filesystem::path& folder,
                   Session& session, Report& report) {
  const std::vector<BeadForce> forces = forces_along(path, model);
  const BeadForce& usual = forces[path.main_class()];
  double highest = 0;
  for (std::size_t i = 0; i < forces.size(); ++i)
    highest = std::fmax(highest, path.classes[i].volume > 0 ? forces[i].force : 0);
  report.json.set("usual_force_N", usual.force);
  report.json.set("highest_force_N", highest);
  const Node& excesses = report.json.set("exceeded", excesses_of(path, forces));
  report.text += fmt::format(
      "\nThe force is {} for the commonest beads, and up to {}.\n{}{}",
      format_quantity(usual.force, Dimension::force, 3), format_quantity(highest, Dimension::force, 3),
      excesses.items().empty() ? paragraph("No bead exceeds a limit or leaves the calibrated range.")
                               : records_text(excesses),
      usual.outside.empty() ? ""
                            : paragraph("The commonest are outside in " + join(usual.outside, "; ") + "."));
  if (!folder.empty()) write_toolpath(path, forces, session.files.open(folder / "toolpath.vtu"));
}

std::size_t report_layers(const Toolpath& path, std::span<const BeadMaterial> materials,
                          const std::filesystem::path& folder, Session& session, Report& report) {
  std::vector<std::map<std::uint32_t, double>> layers(path.beads.back().layer + 1);
  std::vector<float> tops(layers.size());
  for (std::size_t i = 0; i < path.beads.size(); ++i) {
    const Extrusion& bead = path.beads[i];
    if (!path.summary.is_part(bead.role)) continue;
    layers[bead.layer][path.class_of[i]] += bead.filament;
    tops[bead.layer] = bead.top;
  }
  Node list = Node::list();
  std::tuple<double, std::size_t, std::size_t> weakest{HUGE_VAL, 0, 0};
  for (std::size_t layer = 0; layer < layers.size(); ++layer) {
    if (layers[layer].empty()) continue;
    const std::uint32_t own =
        std::ranges::max_element(layers[layer], {}, [](const auto& entry) { return entry.second; })->first;
    const auto strength = [&](Property property) {
      return materials[own].allowable ? materials[own].allowable->card()[property] / kMegapascal : 0.0;
    };
    list.push(Node::table({{"layer", layer + 1},
                           {"z_mm", std::round(tops[layer] / 1e-6) / 1000},
                           {"delivered", path.delivered.empty() ? kMissing : path.delivered[layer]},
                           {"Xt_MPa", strength(Property::Xt)},
                           {"Yt_MPa", strength(Property::Yt)},
                           {"Zt_MPa", strength(Property::Zt)},
                           {"extrapolated", materials[own].extrapolated}}));
    weakest = std::min(
        weakest, {std::min(strength(Property::Xt), strength(Property::Yt)), list.items().size() - 1, own});
  }
  const Node& record = report.json.set("weakest_layer", list.items().at(std::get<1>(weakest)));
  report.text += "\nThe weakest layer, as solid:\n" + records_text(Node::list(std::array{record}));
  if (!folder.empty()) session.files.write(folder / "layers.csv", records_csv(list));
  return std::get<2>(weakest);
}

}  // namespace beadwise
