#include "materials/polymer.hpp"

#include <algorithm>
#include <array>

#include "core/choice.hpp"
#include "core/quantity_key.hpp"
#include "core/toml_text.hpp"

namespace beadwise {
namespace {

constexpr std::size_t kFormatVersion = 1;
constexpr Range kProcessTemperature{150, 800};

constexpr std::array<QuantityKey<Polymer>, 12> kKeys{{
    {"density", &Polymer::density, Dimension::density, {500, 10'000}},
    {"melt_density", &Polymer::melt_density, Dimension::density, {500, 10'000}},
    {"specific_heat", &Polymer::specific_heat, Dimension::specific_heat, {200, 5000}},
    {"conductivity", &Polymer::conductivity, Dimension::conductivity, {0.02, 20}},
    {"latent_heat", &Polymer::latent_heat, Dimension::specific_energy, {0, 4e5}},
    {"glass_transition", &Polymer::glass_transition, Dimension::temperature, kProcessTemperature},
    {"softening_temperature", &Polymer::softening_temperature, Dimension::temperature, {320, 800}},
    {"print_temperature", &Polymer::print_temperature, Dimension::temperature, kProcessTemperature},
    {"strength", &Polymer::strength, Dimension::stress, {1e6, 1e9}},
    {"modulus", &Polymer::modulus, Dimension::stress, {5e6, 1e11}},
    {"poisson_ratio", &Polymer::poisson_ratio, Dimension::ratio, {0, 0.49}},
    {"healing_time", &Polymer::healing_time, Dimension::time, {1e-6, 1e4}},
}};

const std::vector<Choice<std::string_view>>& library() {
  static const std::vector<Choice<std::string_view>> files{
#include "polymer_library.inc"
  };
  return files;
}

}  // namespace

Polymer polymer_from(const Node& document) {
  document.require_version(kFormatVersion);
  std::vector<std::string> keys = names_in(kKeys);
  keys.insert(keys.begin(), {"version", "name", "description", "viscosity", "constants", "sources"});
  document.allow_only(keys);

  Polymer polymer;
  polymer.name = document.at("name").text();
  if (const Node* description = document.find("description")) polymer.description = description->text();
  read_quantities(document, kKeys, polymer);
  polymer.viscosity = viscosity_from(document.at("viscosity"));
  if (const Node* constants = document.find("constants")) polymer.constants = *constants;
  if (const Node* sources = document.find("sources")) {
    sources->allow_only(keys);
    for (const Node& source : sources->entries()) polymer.sources[source.key()] = source.text();
  }
  if (polymer.print_temperature <= polymer.softening_temperature) {
    document.at("print_temperature").refuse("is not above softening_temperature", "Correct one of them");
  }
  if (polymer.glass_transition > polymer.softening_temperature) {
    document.at("glass_transition").refuse("is above softening_temperature", "Correct one of them");
  }
  return polymer;
}

Node to_node(const Polymer& polymer) {
  Node document = Node::table(
      {{"version", kFormatVersion}, {"name", polymer.name}, {"description", polymer.description}});
  write_quantities(polymer, kKeys, document);
  document.set("viscosity", to_node(polymer.viscosity));
  if (!polymer.constants.entries().empty()) document.set("constants", polymer.constants);
  Node& sources = document.set("sources", Node::table());
  for (const auto& [key, source] : polymer.sources) sources.set(key, source);
  return document;
}

std::string polymer_family(std::string_view name) {
  std::string plain = fold(name);
  std::ranges::replace_if(
      plain, [](unsigned char c) { return c < 0x80 && std::isalnum(c) == 0; }, ' ');
  const std::vector<std::string> words = split(plain, ' ');
  const auto known = std::ranges::find_first_of(words, library(), {}, {}, &Choice<std::string_view>::name);
  return known != words.end() ? *known : words.empty() ? "" : words[0];
}

std::vector<std::string> library_polymer_names() { return names_in(library()); }

std::optional<Polymer> library_polymer(std::string_view name) {
  for (const auto& file : library()) {
    if (file.name == fold(name)) return polymer_from(parse_toml(file.value, std::string(file.name)));
  }
  return std::nullopt;
}

}  // namespace beadwise
