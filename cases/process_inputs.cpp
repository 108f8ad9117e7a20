#include "cases/process_inputs.hpp"

#include "core/toml_text.hpp"
#include "learn/screening.hpp"

namespace beadwise {
namespace {

constexpr std::size_t kRequiredSettingKeys = 3;
// clang-format off
constexpr std::array<QuantityKey<Setting>, 6> kSettingKeys{{
    {"layer_height", &Setting::layer_height, Dimension::length, kPossibleLayerHeight, "of the part, such as 0.2mm"},
    {"nozzle", &Setting::nozzle, Dimension::length, kPossibleNozzle, "its diameter"},
    {"speed", &Setting::speed, Dimension::speed, kPossibleSpeed, "of the print head, such as 40mm/s"},
    {"bead_width", &Setting::bead_width, Dimension::length, kPossibleNozzle, "if it differs from the nozzle"},
    {"temperature", &Setting::temperature, Dimension::temperature, kPossibleTemperature,
     "of the nozzle; without it, the coupons' median"},
    {"speed_ratio", &Setting::speed_ratio, Dimension::ratio, kPossibleSpeedRatio,
     "measured over commanded filament speed; without it, the model's"},
}};
// clang-format on

template <class Record>
Parameter parameter_of(const QuantityKey<Record>& key) {
  const double usual = Record{}.*key.member;
  return Parameter::quantity(std::string(key.name), key.dimension, key.possible, std::string(key.meaning),
                             is_known(usual) ? format_quantity(usual, key.dimension, 6) : "");
}

}  // namespace

Parameter material_parameter() {
  return {.name = "material",
          .kind = Parameter::Kind::input,
          .help = "polymer file (.toml), or a built-in polymer",
          .use = Parameter::Use::required,
          .choices = library_polymer_names()};
}

Polymer polymer_of(const Arguments& arguments) {
  const Node& material = arguments["material"];
  if (const auto polymer = library_polymer(material.text())) return *polymer;
  if (std::error_code ignored; std::filesystem::exists(material.text(), ignored))
    return polymer_from(read_toml(material.text()));
  material.refuse(quote(material.text()) + " is neither a built-in polymer nor a file",
                  "Give a polymer file, or one of: " + join(library_polymer_names()));
}

std::vector<Parameter> printer_parameters() {
  std::vector<Parameter> parameters{
      Parameter::choice("nozzle_model", names_in(kNozzleModels), "of the extrusion force")};
  for (const auto& key : printer_keys()) parameters.push_back(parameter_of(key));
  return parameters;
}

Printer printer_of(const Arguments& arguments) {
  Printer printer{arguments.pick("nozzle_model", kNozzleModels).value};
  read_quantities(arguments.values(), printer_keys(), printer);
  return printer;
}

std::vector<Parameter> setting_parameters() {
  std::vector<Parameter> parameters;
  parameters.reserve(kSettingKeys.size());
  for (const auto& key : kSettingKeys) parameters.push_back(parameter_of(key));
  return parameters;
}

Setting setting_of(const Arguments& arguments) {
  for (const auto& key : std::span(kSettingKeys).first(kRequiredSettingKeys)) {
    arguments.require(key.name, "a model predicts for one print setting");
  }
  Setting setting;
  for (const auto& key : kSettingKeys) setting.*key.member = arguments.quantity(key.name);
  return setting;
}

Setting possible_setting(SettingTable& table, const RowBlock& block, std::size_t row,
                         const ProcessModel& physics, std::vector<Finding>& findings) {
  Setting setting = table.read(block, row, findings);
  if (const std::string problem = why_impossible(setting, physics); !problem.empty()) {
    throw InputError(table.columns().position(block.line(row)), problem,
                     "Correct the value or its unit, or remove the row");
  }
  if (const std::string problem = set_aside_impossible_feed(setting, physics); !problem.empty()) {
    findings.push_back({table.columns().position(block.line(row)), problem});
  }
  return setting;
}

}  // namespace beadwise
