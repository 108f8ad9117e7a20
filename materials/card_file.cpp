#include "materials/card_file.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/version.hpp"
#include "io/toml_text.hpp"
#include "materials/assumptions.hpp"
#include "materials/card_edits.hpp"
#include "materials/datasheet.hpp"
#include "materials/evidence.hpp"
#include "materials/sample.hpp"

namespace beadwise {
namespace {

constexpr std::size_t kFormatVersion = 2;
constexpr std::array<Choice<bool>, 2> kAssumedAs{{{"low bounds", false}, {"estimates", true}}};
constexpr std::array<std::string_view, 3> kSections{"strength", "interaction", "elastic"};

const PropertyInfo& property_named(const Node& entry) {
  return choose(all_properties(), entry.key(), "card value", entry.where());
}

void set_value(const Node& entry, Card& card) {
  const PropertyInfo& info = property_named(entry);
  if (takes_statistics(info.property) && states_sample(entry)) {
    const Sample sample = sample_from(entry, info.possible);
    return card.set(info.property, statistics_of(sample, info.property), Provenance::measured, entry.where());
  }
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
    CardValue value = card.entry(property);
    value.provenance = provenance;
    // A mean with its scatter is a measurement, whatever the line says that it replaced.
    if (card.has(property) && !card.has_statistics(property)) card.set(property, value);
  }
}

void read_statistics(const Node& table, Card& card) {
  for (const Node& entry : table.entries()) {
    const Property property = property_named(entry).property;
    if (!takes_statistics(property)) entry.refuse("takes no statistics", "Remove the line");
    entry.allow_only({"estimate", "uncertainty", "scatter", "allowable"});
    CardValue value = card.entry(property);
    // A value that was rewritten as a mean with its scatter has newer statistics.
    if (!card.has(property) || card.has_statistics(property)) continue;
    value.statistics = statistics_from(entry);
    card.set(property, value);
  }
}

void read_basis(const Node& basis, Card& card) {
  constexpr std::array<Choice<std::pair<Basis, bool>>, 5> kNames{{{"mean", {Basis::mean, false}},
                                                                  {"B", {Basis::b, false}},
                                                                  {"A", {Basis::a, false}},
                                                                  {"provisional B", {Basis::b, true}},
                                                                  {"provisional A", {Basis::a, true}}}};
  std::tie(card.basis, card.provisional) = choose(kNames, basis.text(), "basis", basis.where()).value;
}

Datasheet datasheet_from(const Node& table) {
  table.allow_only({"flat", "upright", "modulus"});
  const auto read = [&](std::string_view key, Property like) {
    const Node* entry = table.find(key);
    if (entry == nullptr) return kMissing;
    // Sheets print a deviation beside each mean. It is that of the maker's prints, and is not used.
    const Range possible = describe(like).possible;
    return states_sample(*entry) ? sample_from(*entry, possible).mean
                                 : entry->quantity(Dimension::stress, possible);
  };
  return {read("flat", Property::Xt), read("upright", Property::Zt), read("modulus", Property::E1),
          table.where()};
}

/// The card with the table [datasheet], whose values take the place of any that the library gave.
Card with_sheet(Card card, const Node& table) {
  if (card.polymer.empty())
    table.refuse("needs the polymer", R"(Add a line such as polymer = "petg" at the top)");
  if (card.has_estimates()) {
    card = without_assumed_strengths(std::move(card));
    if (card.entry(Property::E1).provenance == Provenance::assumed) {
      card = without_assumed_stiffness(std::move(card));
      card.unset(Property::E1);
    }
  }
  return with_datasheet(std::move(card), datasheet_from(table));
}

/// The step that a card without the key `evidence` stands on, before any data sheet.
Evidence evidence_in(const Card& card) {
  if (card.entry(Property::Xt).provenance == Provenance::predicted) return Evidence::model;
  const bool is_measured = std::ranges::any_of(kStrengths, [&](Property strength) {
    return card.has(strength) && card.entry(strength).provenance == Provenance::measured;
  });
  return is_measured ? Evidence::coupons : Evidence::name;
}

/// Reads the keys that stand before the card's tables.
Card heading_from(const Node& document) {
  Card card;
  card.where = document.where();
  if (const Node* name = document.find("name")) card.name = name->text();
  if (const Node* polymer = document.find("polymer")) card.polymer = trim(polymer->text());
  if (const Node* basis = document.find("basis")) read_basis(*basis, card);
  if (const Node* assumed = document.find("assumed"))
    card.holds_estimates =
        choose(kAssumedAs, assumed->text(), "kind of assumed value", assumed->where()).value;
  if (card.holds_estimates && card.basis != Basis::mean)
    document.at("assumed").refuse("asks for estimates in a card of allowables", "Remove it, or the basis");
  if (const Node* recipe = document.find("recipe"))
    card.recipe = choose(kRecipes, recipe->text(), "recipe", recipe->where()).value;
  if (const Node* criterion = document.find("criterion")) card.criterion = fold(criterion->text());
  if (const Node* notes = document.find("notes")) {
    for (const Node& note : notes->items()) card.notes.push_back(note.text());
  }
  return card;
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

/// The names of the assumed strengths that reading the card again would lower. The card's author chose them,
/// so they are written as `fixed_assumptions`.
Node fixed_assumptions(const Card& card) {
  Node names = Node::list();
  if (!std::ranges::all_of(kStrengths, [&](Property strength) { return card.has(strength); })) return names;
  const Card lowered = with_edits_followed(card);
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

Card card_from(const Node& document, std::string_view polymer) {
  document.require_version(kFormatVersion);
  document.allow_only({"version", "name", "polymer", "evidence", "basis", "assumed", "recipe", "criterion",
                       "extrapolated", "notes", "fixed_assumptions", "datasheet", "strength", "interaction",
                       "elastic", "provenance", "statistics"});
  Card card = heading_from(document);
  const Node* extrapolated = document.find("extrapolated");
  card.extrapolated =
      extrapolated != nullptr ? extrapolated->flag() : is_extrapolated_version_1(document, card);
  for (const std::string_view section : kSections) {
    if (const Node* table = document.find(section)) read_section(*table, section, card);
  }
  if (const Node* provenance = document.find("provenance")) read_provenance(*provenance, card);
  Card samples;
  for (const PropertyInfo& info : all_properties()) {
    if (card.has_statistics(info.property)) samples.set(info.property, card.entry(info.property));
  }
  if (const Node* statistics = document.find("statistics")) read_statistics(*statistics, card);
  const Node* evidence = document.find("evidence");
  card.evidence = evidence != nullptr
                      ? choose(kEvidence, evidence->text(), "evidence", evidence->where()).value
                      : evidence_in(card);
  std::vector<Property> fixed;
  if (const Node* names = document.find("fixed_assumptions")) {
    for (const Node& name : names->items())
      fixed.push_back(choose(all_properties(), name.text(), "card value", name.where()).property);
  }
  const bool was_written = is_generated_card(document, card) || document.find("statistics") != nullptr;
  if (was_written) card = with_edits_followed(std::move(card), fixed);
  if (card.polymer.empty() && !polymer.empty()) {
    if (was_written) card = without_assumed_strengths(std::move(card));
    card.polymer = polymer;
  }
  if (const Node* sheet = document.find("datasheet")) card = with_sheet(std::move(card), *sheet);
  if (was_written) return samples.is_empty() ? card : with_measured(std::move(card), samples);
  const bool stays = document.find("basis") != nullptr || card.holds_estimates ||
                     (card.polymer.empty() && !has_scatter(samples));
  return stays ? card : as_allowables(std::move(card), Basis::b);
}

std::vector<std::string> library_card_names() { return names_in(library()); }

bool is_library_card(const std::filesystem::path& name) {
  return std::ranges::count(library_card_names(), fold(name.string())) > 0;
}

Card read_card(const std::filesystem::path& path, std::string_view polymer) {
  if (is_library_card(path))
    return card_from(parse_toml(choose(library(), path.string(), "card", {}).value, path.string()));
  if (extension_of(path) == ".json")
    throw InputError({path.string()}, "a card is needed here, not a model",
                     "Run `beadwise envelope` on the model, and give the card.toml that it writes");
  Card card = card_from(read_toml(path), polymer);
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
                               {"polymer", card.polymer},
                               {"evidence", name_in(kEvidence, card.evidence)},
                               {"basis", basis_name(card)},
                               {"assumed", name_in(kAssumedAs, card.holds_estimates)},
                               {"recipe", name_in(kRecipes, card.recipe)},
                               {"criterion", card.criterion},
                               {"extrapolated", card.extrapolated},
                               {"notes", Node::list(card.notes)}});
  if (const Node fixed = fixed_assumptions(card); !fixed.items().empty())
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
  Node& statistics = document.set("statistics", Node::table());
  for (const PropertyInfo& info : all_properties()) {
    if (!card.has_statistics(info.property)) continue;
    const ValueStatistics& known = card.entry(info.property).statistics;
    const bool is_held = card.basis_of(info.property, card.entry(info.property).provenance) != Basis::mean;
    const double allowable = is_held ? card[info.property] : round_down(known.on(card.bound_basis()), 4);
    statistics.set(info.name, to_node(known))
        .set("allowable", Node::from_quantity(allowable, info.dimension));
  }
  return document;
}

std::string card_toml(const Card& card) {
  return fmt::format(
      "# Written by {}: {}.\n"
      "# Axis 1 runs along the bead, 2 across it in the layer, 3 is the build direction.\n"
      "# To add a measurement, give this card to `beadwise envelope` with --measured.\n"
      "# If you lower a strength, the assumed values that rest on it follow.\n{}",
      program_signature(), describe_basis(card), to_toml(to_node(card)));
}

}  // namespace beadwise
