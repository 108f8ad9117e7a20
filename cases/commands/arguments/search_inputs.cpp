#include "cases/commands/arguments/search_inputs.hpp"

#include <algorithm>

namespace beadwise {
namespace {

std::vector<double> tuning_values(const Node& entry, const TuningAxis& axis) {
  constexpr std::size_t kMostValues = 20;
  std::vector<double> values;
  if (entry.kind() == Node::Kind::list) {
    values = entry.numbers();
  } else if (entry.kind() == Node::Kind::number) {
    values = {entry.number()};
  } else {
    for (const std::string& piece : split(entry.text(), '/'))
      values.push_back(parse_quantity(piece, Dimension::ratio, axis.name, entry.where()));
  }
  if (values.empty() || values.size() > kMostValues)
    entry.refuse("needs 1 to 20 values", "Write them like 0.1/1/10");
  for (const double value : values)
    require_within(value, axis.possible, Dimension::ratio, axis.name, entry.where());
  return values;
}

}  // namespace

Parameter seed_parameter() {
  return {.name = "seed",
          .kind = Parameter::Kind::count,
          .help = "the seed of all random numbers",
          .default_value = "0"};
}

std::vector<Parameter> search_parameters(std::string regressor_help, std::string default_regressor) {
  std::vector<std::string> names = names_in(regressor_kinds());
  names.insert(names.end(), {"all", "none"});
  return {{.name = "regressors",
           .kind = Parameter::Kind::list,
           .help = std::move(regressor_help),
           .default_value = std::move(default_regressor),
           .choices = names,
           .option = "regressor"},
          {.name = "scaler",
           .help = "the scaling of the regressors' inputs; both are tried unless given",
           .choices = names_in(kScalings)},
          {"tuning", Parameter::Kind::map, "values to try for a hyperparameter, such as gamma=0.1/1"},
          seed_parameter()};
}

SearchOptions search_options(const Arguments& arguments) {
  SearchOptions options{.seed = arguments["seed"].count()};
  for (const Node& item : arguments.items("regressors")) {
    const std::string name = fold(item.text());
    const RegressorKind* named = name == "all" || name == "none"
                                     ? nullptr
                                     : &choose(regressor_kinds(), name, "regressor", item.where());
    for (const RegressorKind& kind : regressor_kinds()) {
      if ((name == "all" || &kind == named) && std::ranges::count(options.kinds, &kind) == 0)
        options.kinds.push_back(&kind);
    }
  }
  if (arguments.has("scaler")) options.scaling = arguments.pick("scaler", kScalings).value;
  if (!arguments.has("tuning")) return options;
  if (options.kinds.empty())
    arguments["tuning"].refuse("needs a regressor", "Choose one with " + parameter("regressors"));
  std::vector<TuningAxis> axes;
  for (const RegressorKind* kind : options.kinds)
    axes.insert(axes.end(), kind->axes.begin(), kind->axes.end());
  for (const Node& entry : arguments["tuning"].entries()) {
    const TuningAxis& axis = choose(axes, entry.key(), "hyperparameter", entry.where());
    options.tuning[axis.name] = tuning_values(entry, axis);
  }
  return options;
}

}  // namespace beadwise
