#include "learn/model/model_file.hpp"

#include "core/version.hpp"
#include "io/json_text.hpp"

namespace beadwise {
namespace {

constexpr std::string_view kFormat = "beadwise-model";
constexpr std::size_t kFormatVersion = 1;

FitRecord record_from(const Node& table) {
  FitRecord record{table.at("file").text(),     table.at("sha256").text(),    table.at("rows").count(),
                   table.at("coupons").count(), table.at("settings").count(), table.at("prints").count()};
  for (const Node& column : table.at("columns").entries())
    record.columns.emplace_back(column.key(), column.text());
  for (const Node& finding : table.at("findings").items()) {
    record.findings.push_back({{record.source, finding.at("line").count()}, finding.at("message").text()});
  }
  for (const Node& caution : table.at("cautions").items()) record.cautions.push_back(caution.text());
  if (const Node* thin = table.find("thin_direction")) record.has_thin_direction = thin->flag();
  return record;
}

void read_constants(const Node& table, Response response, Model& model) {
  std::vector<double> values;
  for (const Constant& constant : model.physics.constants(response)) {
    const Node& entry = table.at(constant.name);
    const Unit& unit = describe(constant.dimension).unit;
    // The margin allows for the rounding of a constant that sits on its bound.
    const Range bounds{constant.bounds.low * (1 - 1e-9), constant.bounds.high * (1 + 1e-9)};
    values.push_back(require_within(unit.to_si(entry.at("value").number()), bounds, constant.dimension,
                                    constant.name, entry.where()));
    model.estimates[response].push_back(
        {values.back(), unit.scale * entry.at("standard_error").number(), entry.at("determined").flag()});
  }
  model.physics.set_values(response, values);
}

Node temperatures_node(const Temperatures& temperatures) {
  const auto text = [](double value) { return Node::from_quantity(value, Dimension::temperature); };
  return Node::table({{"usual", is_known(temperatures.usual) ? text(temperatures.usual) : Node()},
                      {"lowest", text(temperatures.tested.low)},
                      {"highest", text(temperatures.tested.high)},
                      {"reliability", temperatures.reliability},
                      {"is_factor", temperatures.is_factor}});
}

Temperatures temperatures_from(const Node& table) {
  const double lowest = table.at("lowest").quantity(Dimension::temperature, kPossibleTemperature);
  const auto read = [&](const char* key) {
    return table.at(key).quantity(Dimension::temperature, {lowest, kPossibleTemperature.high});
  };
  return {table.at("usual").kind() == Node::Kind::null ? kMissing : read("usual"),
          {lowest, read("highest")},
          table.at("reliability").quantity(Dimension::ratio, {0, 1}),
          table.at("is_factor").flag()};
}

Node regression_node(const Regression& regression) {
  Node table = Node::table({{"on_physics", regression.on_physics},
                            {"factors", Node::list(regression.factors.names())},
                            {"held_out_error", regression.held_out_error}});
  table.set("pipeline", regression.pipeline->to_node());
  return table;
}

Regression regression_from(const Node& table, const SettingSpace& space) {
  Factors factors;
  for (const Node& name : table.at("factors").items())
    factors.list.push_back(&choose(space.factors(), name.text(), "factor", name.where()));
  if (factors.list.empty()) table.at("factors").refuse("is empty", "Fit the model again");
  return {table.at("on_physics").flag(), factors,
          std::make_shared<Pipeline>(table.at("pipeline"), factors.list.size()),
          table.at("held_out_error").number()};
}

}  // namespace

Node to_node(const FitRecord& record) {
  Node table = Node::table({{"file", record.source},
                            {"sha256", record.sha256},
                            {"rows", record.rows},
                            {"coupons", record.coupons},
                            {"settings", record.settings},
                            {"prints", record.prints}});
  Node& columns = table.set("columns", Node::table());
  for (const auto& [field, header] : record.columns) columns.set(field, header);
  table.set("findings", findings_node(record.findings));
  table.set("cautions", Node::list(record.cautions));
  if (record.has_thin_direction) table.set("thin_direction", true);
  return table;
}

Node constants_node(const Model& model) {
  Node result = Node::table();
  for (const ResponseInfo& response : kResponses) {
    Node& table = result.set(response.name, Node::table());
    for (std::size_t i = 0; i < model.estimates[response.value].size(); ++i) {
      const Constant& constant = model.physics.constants(response.value)[i];
      const Estimate& estimate = model.estimates[response.value][i];
      const DimensionInfo& shown = describe(constant.dimension);
      table.set(constant.name, Node::table({{"value", shown.unit.from_si(estimate.value)},
                                            {"standard_error", estimate.standard_error / shown.unit.scale},
                                            {"unit", shown.symbol},
                                            {"prior", shown.unit.from_si(constant.prior)},
                                            {"determined", estimate.determined}}));
    }
  }
  return result;
}

Node to_node(const Model& model) {
  Node document = Node::table({{"format", kFormat},
                               {"version", kFormatVersion},
                               {"program", program_signature()},
                               {"input", to_node(model.record)},
                               {"polymer", to_node(model.physics.polymer())},
                               {"printer", to_node(model.physics.printer())},
                               {"constants", constants_node(model)},
                               {"calibrated_range", model.range.to_node()},
                               {"settings", model.space.to_node()},
                               {"temperatures", temperatures_node(model.temperatures)}});
  Node& others = document.set("other_polymers", Node::list());
  for (const Polymer& other : model.physics.others()) others.push(to_node(other));
  if (!model.tested.empty()) {
    Node& tests = document.set("other_tests", Node::list());
    for (const TestedStrength& tested : model.tested) tests.push(to_node(tested));
  }
  Node& residuals = document.set("residuals", Node::table());
  for (const ResponseInfo& response : kResponses) {
    const auto& learnt = model.residuals[response.value];
    if (!learnt) continue;
    Node& table = residuals.set(response.name, Node::table({{"planned", to_node(learnt->planned())}}));
    if (learnt->sensed()) table.set("sensed", to_node(*learnt->sensed()));
    if (const auto& regression = model.regressions[response.value])
      table.set("regression", regression_node(*regression));
  }
  return document;
}

Model model_from(const Node& document) {
  const Node* format = document.kind() == Node::Kind::table ? document.find("format") : nullptr;
  if (format == nullptr || format->text() != kFormat) {
    throw InputError(document.where(), "this is not a beadwise model", "Make one with `beadwise fit`");
  }
  document.require_version(kFormatVersion);
  std::vector<Polymer> others;
  for (const Node& other : document.at("other_polymers").items()) others.push_back(polymer_from(other));
  Model model{
      ProcessModel(polymer_from(document.at("polymer")), printer_from(document.at("printer")), others)};
  model.space = SettingSpace(document.at("settings"));
  model.record = record_from(document.at("input"));
  model.range = CalibratedRange(document.at("calibrated_range"));
  model.temperatures = temperatures_from(document.at("temperatures"));
  if (const Node* tests = document.find("other_tests")) {
    for (const Node& tested : tests->items())
      model.tested.push_back(tested_strength_from(tested, model.features({}).size()));
  }
  for (const ResponseInfo& response : kResponses) {
    read_constants(document.at("constants").at(response.name), response.value, model);
    const Node* table = document.at("residuals").find(response.name);
    if (table == nullptr) continue;
    const auto read = [&](const Node& node) {
      return residual_process_from(node, model.features({}).size(), model.space.label_count(),
                                   model.physics.constants(response.value).size());
    };
    if (const Node* regression = table->find("regression"))
      model.regressions[response.value] = regression_from(*regression, model.space);
    const Node* sensed = table->find("sensed");
    model.residuals[response.value].emplace(read(table->at("planned")),
                                            sensed != nullptr ? std::optional(read(*sensed)) : std::nullopt);
  }
  return model;
}

Model read_model(const std::filesystem::path& path) {
  static const std::vector<Choice<std::string_view>> library{
#include "model_library.inc"
  };
  for (const auto& [name, text] : library) {
    if (name == fold(path.string())) return model_from(parse_json(text, path.string()));
  }
  return model_from(read_json(path));
}

}  // namespace beadwise
