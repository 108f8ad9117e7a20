#include "solver/process/printer.hpp"

namespace beadwise {
namespace {

// clang-format off
constexpr std::array<QuantityKey<Printer>, 9> kKeys{{
    {"filament_diameter", &Printer::filament_diameter, Dimension::length, {0.5e-3, 10e-3},
     "diameter of the filament"},
    {"cone_angle", &Printer::cone_angle, Dimension::angle, {10 * kDegree, 175 * kDegree},
     "included angle of the cone inside the nozzle"},
    {"land_ratio", &Printer::land_ratio, Dimension::ratio, {0.05, 30},
     "length of the nozzle's bore over its diameter"},
    {"melt_zone_length", &Printer::melt_zone_length, Dimension::length, {2e-3, 0.3},
     "heated length above the cone"},
    {"inlet_temperature", &Printer::inlet_temperature, Dimension::temperature, {250, 500},
     "temperature of the filament as it enters the melt zone"},
    {"ambient_temperature", &Printer::ambient_temperature, Dimension::temperature, {250, 600},
     "temperature of the air around the part"},
    {"heat_transfer", &Printer::heat_transfer, Dimension::heat_transfer, {5, 2000},
     "heat transfer coefficient from a bead to its surroundings"},
    {"coupon_length", &Printer::coupon_length, Dimension::length, {5e-3, 2},
     "size of a coupon along the load, which is the pass length at 0°"},
    {"coupon_width", &Printer::coupon_width, Dimension::length, {1e-3, 2},
     "size of a coupon across the load, which is the pass length at 90°"},
}};
// clang-format on

}  // namespace

std::span<const QuantityKey<Printer>> printer_keys() { return kKeys; }

void require_possible(const Printer& printer) { require_possible_quantities(printer, kKeys, true); }

Printer printer_from(const Node& table) {
  std::vector<std::string> keys = names_in(kKeys);
  keys.emplace_back("nozzle_model");
  table.allow_only(keys);
  Printer printer;
  read_quantities(table, kKeys, printer);
  if (const Node* model = table.find("nozzle_model")) {
    printer.nozzle_model = choose(kNozzleModels, model->text(), "nozzle model", model->where()).value;
  }
  return printer;
}

Node to_node(const Printer& printer) {
  Node table = Node::table({{"nozzle_model", name_in(kNozzleModels, printer.nozzle_model)}});
  write_quantities(printer, kKeys, table);
  return table;
}

}  // namespace beadwise
