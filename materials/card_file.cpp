#include "materials/card_file.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/version.hpp"
#include "io/toml_text.hpp"
#include "materials/assumptions.hpp"

namespace beadwise {
namespace {

constexpr std::size_t kFormatVersion = 2;
constexpr std::array<std::string_view, 3> kSections{"strength", "interaction", "elastic"};

const PropertyInfo& property_named(const Node& entry) {
  return choose(all_properties(), entry.key(), "card value", entry.where());
}

void set_value(const Node& entry, Card& card) {
  const PropertyInfo& info = property_named(entry);
  if (info.section == "strength" && entry.quantity(info.dimension) < 0) {
    entry.refuse("is negative", "Give every strength as a positive magnitude, in compression too");
  }
  card.set(info.property, entry.quantity(info.dimension, info.possible), Provenance::measured, entry.where());
}

void read_section(const Node& table, std::string_view section, Card& card) {
  std::vector<std::string> names;
  for (const PropertyInfo& info : all_properties()) {
    if (info.section == section) names.emplace_back(info.name);
  }
  table.allow_only(names);
  for (const Node& entry : table.entries()) set_value(entry, card);
}

void read_provenance(const Node& table, Card& card) {
  for (const Node& entry : table.entries()) {
    const Property property = property_named(entry).property;
    const Provenance provenance = choose(kProvenances, entry.text(), "provenance", entry.where()).value;
    if (card.has(property)) card.set(property, card[property], provenance, card.entry(property).where);
  }
}

/// Whether the card has the complete form that `to_node` writes. In any other card, an assumed value was
/// chosen by its author and is left alone.
bool is_generated_card(const Node& document, const Card& card) {
  const Node* provenance = document.find("provenance");
  return provenance != nullptr && document.find("recipe") != nullptr &&
         std::ranges::all_of(kStrengths, [&](Property strength) {
           return card.has(strength) && provenance->find(describe(strength).name) != nullptr;
         });
}

/// The names of the assumed strengths that exceed the recipe's. The card's author chose them, so they are
/// written as `fixed_assumptions` and are not lowered when the card is read again.
Node assumptions_above_recipe(const Card& card) {
  Node names = Node::list();
  if (!std::ranges::all_of(kStrengths, [&](Property strength) { return card.has(strength); })) return names;
  const Card lowered = with_dependent_assumptions_lowered(card);
  for (const Property strength : kStrengths) {
    if (lowered[strength] != card[strength]) names.push(describe(strength).name);
  }
  return names;
}

/// Version 1 of the format has no key `extrapolated`; it has a note for each extrapolated strength instead.
bool is_extrapolated_version_1(const Node& document, const Card& card) {
  const Node* version = document.find("version");
  return (version == nullptr || version->count() == 1) &&
         std::ranges::any_of(card.notes, [](const std::string& note) {
           return note.find(" is extrapolated: ") != std::string::npos;
         });
}

const std::vector<Choice<std::string_view>>& library() {
  static const std::vector<Choice<std::string_view>> files{
#include "card_library.inc"
  };
  return files;
}

}  // namespace

Card card_from(const Node& document) {
  document.require_version(kFormatVersion);
  document.allow_only({"version", "name", "basis", "recipe", "criterion", "extrapolated", "notes",
                       "fixed_assumptions", "strength", "interaction", "elastic", "provenance"});
  Card card;
  card.where = document.where();
  if (const Node* name = document.find("name")) card.name = name->text();
  if (const Node* basis = document.find("basis")) {
    card.basis = choose(kBases, basis->text(), "basis", basis->where()).value;
  }
  if (const Node* recipe = document.find("recipe")) {
    card.recipe = choose(kRecipes, recipe->text(), "recipe", recipe->where()).value;
  }
  if (const Node* criterion = document.find("criterion")) card.criterion = fold(criterion->text());
  if (const Node* notes = document.find("notes")) {
    for (const Node& note : notes->items()) card.notes.push_back(note.text());
  }
  const Node* extrapolated = document.find("extrapolated");
  card.extrapolated =
      extrapolated != nullptr ? extrapolated->flag() : is_extrapolated_version_1(document, card);
  for (const std::string_view section : kSections) {
    if (const Node* table = document.find(section)) read_section(*table, section, card);
  }
  if (const Node* provenance = document.find("provenance")) read_provenance(*provenance, card);
  std::vector<Property> fixed;
  if (const Node* names = document.find("fixed_assumptions")) {
    for (const Node& name : names->items())
      fixed.push_back(choose(all_properties(), name.text(), "card value", name.where()).property);
  }
  return is_generated_card(document, card) ? with_dependent_assumptions_lowered(card, fixed) : card;
}

std::vector<std::string> library_card_names() { return names_in(library()); }

bool is_library_card(const std::filesystem::path& name) {
  return std::ranges::count(library_card_names(), fold(name.string())) > 0;
}

Card read_card(const std::filesystem::path& path) {
  if (is_library_card(path))
    return card_from(parse_toml(choose(library(), path.string(), "card", {}).value, path.string()));
  if (extension_of(path) == ".json") {
    throw InputError({path.string()}, "this command takes a card, not a model",
                     "Run `beadwise envelope` on the model, and give the card.toml that it writes");
  }
  Card card = card_from(read_toml(path));
  if (trim(card.name).empty()) card.name = path.stem().string();
  return card;
}

void set_measured(const Node& values, Card& card) {
  values.allow_only(names_in(all_properties()));
  for (const Node& entry : values.entries()) set_value(entry, card);
}

Node to_node(const Card& card) {
  Node document = Node::table({{"version", kFormatVersion},
                               {"name", card.name},
                               {"basis", name_in(kBases, card.basis)},
                               {"recipe", name_in(kRecipes, card.recipe)},
                               {"criterion", card.criterion},
                               {"extrapolated", card.extrapolated},
                               {"notes", Node::list(card.notes)}});
  if (const Node fixed = assumptions_above_recipe(card); !fixed.items().empty())
    document.set("fixed_assumptions", fixed);
  Node provenance = Node::table();
  for (const std::string_view section : kSections) {
    Node& table = document.set(section, Node::table());
    for (const PropertyInfo& info : all_properties()) {
      if (info.section != section || !card.has(info.property)) continue;
      table.set(info.name, Node::from_quantity(card[info.property], info.dimension));
      provenance.set(info.name, name_in(kProvenances, card.entry(info.property).provenance));
    }
  }
  document.set("provenance", provenance);
  return document;
}

std::string card_toml(const Card& card) {
  return fmt::format(
      "# Written by {}: {}.\n"
      "# Axis 1 runs along the bead, 2 across it in the layer, 3 is the build direction.\n"
      "# To replace an assumed value, change it and its line under [provenance].\n"
      "# If you lower a strength, the assumed values that rest on it follow.\n{}",
      program_signature(), describe(card.basis), to_toml(to_node(card)));
}

}  // namespace beadwise
