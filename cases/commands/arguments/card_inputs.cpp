#include "cases/commands/arguments/card_inputs.hpp"

#include <algorithm>

#include "cases/commands/arguments/process_inputs.hpp"
#include "materials/assumptions.hpp"
#include "materials/card_file.hpp"
#include "materials/coupon_card.hpp"
#include "materials/evidence.hpp"
#include "materials/tables/coupon_file.hpp"

namespace beadwise {
namespace {

namespace fs = std::filesystem;

bool is_table(const fs::path& material) { return is_listed(extension_of(material), "|.csv|.tsv|.xlsx|"); }

bool has_setting(const Arguments& arguments) {
  return std::ranges::any_of(setting_parameters(),
                             [&](const Parameter& option) { return arguments.has(option.name); });
}

/// The options of a command's own tables are not those of its material, whose columns have a parameter of
/// their own.
CouponTable coupons_at(const fs::path& material, const Arguments& arguments) {
  SettingOptions options;
  for (const Node& entry :
       arguments.has("coupon_columns") ? arguments["coupon_columns"].entries() : std::vector<Node>())
    options.table.columns.push_back({entry.key(), entry.text(), entry.where()});
  try {
    return read_coupons(material, options);
  } catch (const InputError& error) {
    throw InputError(
        error.where(), error.problem(), error.remedy().text([&](const ParameterMention& mention) {
          return mention.name == "columns" ? arguments.spell({"coupon_columns", mention.value})
                                           : "the option --" + mention.name + " of `beadwise fit`";
        }));
  }
}

Setting measured_at(const Node& given, const Model& model) {
  Setting setting;
  for (const Node& entry : given.entries()) {
    const auto& key = choose(setting_keys(), entry.key(), "setting", entry.where());
    setting.*key.member = entry.quantity(key.dimension, key.possible);
  }
  return usual_setting(model, setting);
}

}  // namespace

Parameter any_material_parameter(std::string name, std::vector<Product> accepts) {
  Parameter parameter = chained_parameter(
      std::move(name), "the material: a polymer's name, a card (.toml), coupons (.csv) or a model (.json)",
      std::move(accepts));
  parameter.takes_polymer_name = true;
  return parameter;
}

std::vector<Parameter> card_source_parameters() {
  using enum Parameter::Kind;
  return {{.name = "basis",
           .help = "the statistical basis of the strengths; unless given, that of a card, or else B. mean "
                   "gives best estimates, which are not for design",
           .choices = names_in(kBases)},
          {"polymer", text, "the polymer of a card or of coupons that name none, such as PETG"},
          {.name = "coupon_columns",
           .kind = map,
           .help = "a column of a material's coupons as FIELD=HEADER",
           .option = "coupon-column"},
          {"measured", map,
           "a card value that you measured, such as Zt=12MPa, or with its scatter Zt=12MPa,sd=1.5MPa,n=5"},
          {"measured_card", input, "a card file (.toml) of values that you measured"}};
}

Parameter measured_at_parameter() {
  return {"measured_at", Parameter::Kind::map,
          "a setting of the measured values, such as speed=60mm/s; they are lowered at weaker settings. "
          "Unless given, 0.2 mm layers from a 0.4 mm nozzle at 40 mm/s, or the nearest that were tested"};
}

Parameter card_parameter() { return any_material_parameter("card", {Product::card}); }

std::vector<Parameter> card_options() { return card_source_parameters() + setting_parameters(); }

bool names_model(const fs::path& material, Product preferred) {
  if (extension_of(material) == ".json") return true;
  if (is_library_card(material)) return preferred == Product::model;
  return preferred == Product::model && !is_polymer_name(material) && !is_table(material) &&
         extension_of(material) != ".toml";
}

Card card_at(const fs::path& material, const Arguments& arguments) {
  const std::string polymer = arguments.text("polymer");
  if (is_table(material)) return card_of_coupons(coupons_at(material, arguments), polymer);
  Card card = !is_library_card(material) && is_polymer_name(material) ? card_of_name(material.string())
                                                                      : read_card(material, polymer);
  if (!polymer.empty() && &spool_library().grade_of(polymer) != &spool_library().grade_of(card.polymer))
    arguments["polymer"].refuse("is given, and the material is of " + quote(card.polymer), "Remove it");
  return card;
}

void read_measured(const Arguments& arguments, CardSource& source) {
  source.measured = measured_values(arguments);
  if (source.model != nullptr && arguments.has("measured_at"))
    source.measured_at = measured_at(arguments["measured_at"], *source.model);
}

CardSource card_source_of(const Arguments& arguments, std::string_view parameter, Session& session,
                          Product preferred) {
  const bool is_given = arguments.has(parameter);
  if (!is_given && !session.model && !session.card)
    arguments.require(parameter, "a material, unless an earlier step makes one");
  const fs::path material = arguments.text(parameter);
  if (is_given && !is_library_card(material) && !is_polymer_name(material) && !material.has_extension() &&
      !fs::exists(material))
    arguments[parameter].refuse(
        quote(material.string()) + " is neither a file nor a polymer of the library",
        "Choose a name that `beadwise materials` lists, or write a card with its data sheet");
  const bool is_model = is_given ? names_model(material, preferred)
                                 : session.model && (preferred == Product::model || !session.card);
  if (is_model && arguments.has("polymer"))
    arguments["polymer"].refuse("does not apply to a model", "Remove it");
  CardSource source =
      is_model ? CardSource(session.model_for(arguments, parameter))
               : CardSource(is_given ? card_at(material, arguments) : session.card.value_or(Card()));
  if (is_model && is_library_card(material)) source.tested = read_card(material);
  read_measured(arguments, source);
  if (is_model && !is_given && source.measured.is_empty() && session.measured)
    std::tie(source.measured, source.measured_at) = *session.measured;
  return source;
}

MaterialAtSetting material_at_setting(const Arguments& arguments, std::string_view parameter,
                                      Session& session, Product preferred) {
  const fs::path material = arguments.text(parameter);
  if (!material.empty()) preferred = Product::card;
  if (has_setting(arguments)) preferred = Product::model;
  CardSource source = card_source_of(arguments, parameter, session, preferred);
  if (source.model != nullptr) {
    Setting setting = setting_of(arguments, *source.model);
    return {std::move(source), std::move(setting)};
  }
  for (const Parameter& option : setting_parameters()) {
    if (arguments.has(option.name))
      arguments[option.name].refuse("applies only to a model", "Remove it, or give a model (.json)");
  }
  return {std::move(source)};
}

Card card_of(const Arguments& arguments, Session& session) {
  const auto [source, setting] = material_at_setting(arguments, "card", session, Product::card);
  return source.card(setting, basis_of(arguments));
}

Card card_to_check(const Arguments& arguments, Session& session) {
  Card card = card_of(arguments, session);
  card.criterion = criterion_kind(arguments, card).name;
  return card;
}

std::optional<Basis> basis_of(const Arguments& arguments) {
  return arguments.has("basis") ? std::optional(arguments.pick("basis", kBases).value) : std::nullopt;
}

StrengthOptions strength_options(const Arguments& arguments, const CardSource& source) {
  return {basis_of(arguments), &criterion_kind(arguments, source.model != nullptr ? Card() : source.card())};
}

Card measured_values(const Arguments& arguments) {
  Card measured;
  if (arguments.has("measured_card")) measured = read_card(arguments.path("measured_card"));
  if (measured.evidence == Evidence::datasheet)
    arguments["measured_card"].refuse("holds a data sheet, which is no measurement",
                                      "Give it as the material");
  if (!arguments.has("measured")) return measured;
  Card typed;
  set_measured(arguments["measured"], typed);
  if (measured.is_empty()) return typed;
  add_measured(typed, measured);
  return measured;
}

double typical_modulus(const CardSource& source) {
  return source.model != nullptr ? source.model->physics.polymer().modulus : typical_modulus(source.card());
}

}  // namespace beadwise
