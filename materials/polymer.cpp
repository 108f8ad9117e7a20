#include "materials/polymer.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "core/choice.hpp"
#include "io/quantity_key.hpp"
#include "io/toml_text.hpp"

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

std::vector<std::string> words_of(std::string_view name) {
  std::string plain = fold(name);
  std::ranges::replace_if(
      plain, [](unsigned char c) { return c < 0x80 && std::isalnum(c) == 0; }, ' ');
  return split(plain, ' ');
}

}  // namespace

void require_possible(const Polymer& polymer) {
  require_possible_quantities(polymer, kKeys, true);
  require_possible(polymer.viscosity);
  if (polymer.print_temperature <= polymer.softening_temperature ||
      polymer.glass_transition > polymer.softening_temperature)
    throw InputError({}, "the glass transition, softening and print temperatures do not rise in that order",
                     "Correct one of them");
}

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
  const std::vector<std::string> words = words_of(name);
  const auto known = std::ranges::find_first_of(words, library(), {}, {}, &Choice<std::string_view>::name);
  return known != words.end() ? *known : words.empty() ? "" : words[0];
}

std::string polymer_composition(std::string_view name) {
  constexpr std::string_view kPolymers =
      "|abs|asa|bvoh|cpe|flex|hips|nylon|pa|pa6|pa11|pa12|pa66|pa612|paht|pbt|pc|pctg|pe|peba|peek|pei|pekk|"
      "pet|petg|pha|pla|pmma|pom|pp|ppa|pps|ppsu|psu|pva|pvb|pvdf|tpe|tpu|";
  constexpr std::string_view kFillers =
      "|aero|af|aramid|bronze|carbon|ceramic|cf|conductive|copper|esd|flexible|foam|gf|glass|kevlar|lw|metal|"
      "steel|wood|";
  // These words do not affect strength. Any other word after the polymer may name a filler or a distinct
  // grade.
  constexpr std::string_view kIgnoredWords =
      "|basic|filament|generic|hf|hs|plus|premium|pro|standard|black|blue|brown|clear|gray|green|grey|"
      "natural|orange|pink|purple|red|silver|transparent|white|yellow|";
  std::set<std::string> parts;
  bool has_polymer = false;
  for (const std::string& word : words_of(name)) {
    // "CF20" and "20CF" state the filler's share too, and "MG94" is a maker's code.
    std::string letters = word;
    std::erase_if(letters, [](unsigned char c) { return std::isdigit(c) != 0; });
    const bool is_code = letters != word && letters.size() <= 2;
    if (is_listed(word, kPolymers)) {
      parts.insert(word);
      has_polymer = true;
    } else if (is_listed(letters, kFillers)) {
      parts.insert(letters == "carbon" ? "cf" : letters == "glass" ? "gf" : letters);
    } else if (has_polymer && !is_code && !is_listed(word, kIgnoredWords)) {
      parts.insert(word);
    }
  }
  return has_polymer ? join({parts.begin(), parts.end()}, " ") : "";
}

bool is_same_polymer(std::string_view first, std::string_view second) {
  const std::string composition = polymer_composition(first);
  return composition.empty() ? words_of(first) == words_of(second)
                             : composition == polymer_composition(second);
}

std::vector<std::string> library_polymer_names() { return names_in(library()); }

std::optional<Polymer> library_polymer(std::string_view name) {
  for (const auto& file : library()) {
    if (file.name == fold(name)) return polymer_from(parse_toml(file.value, std::string(file.name)));
  }
  return std::nullopt;
}

}  // namespace beadwise
