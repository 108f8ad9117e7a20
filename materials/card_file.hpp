#pragma once

#include <filesystem>
#include <string>

#include "io/node.hpp"
#include "materials/card.hpp"

namespace beadwise {

/// The card in a TOML or JSON document. Missing values are not filled in: `with_assumptions` does that. A
/// value without a stated provenance counts as measured. A card that names its polymer or gives a scatter,
/// and states no basis, comes back with its means turned into provisional allowables. If beadwise wrote the
/// card and the user has lowered a strength, the assumed strengths that derive from it are lowered too.
/// `polymer` is taken if the card names none.
Card card_from(const Node& document, std::string_view polymer = {});

/// Reads the built-in card of this name, or else a TOML file. A card without a name is named after its file.
Card read_card(const std::filesystem::path& path, std::string_view polymer = {});
/// The names of the built-in materials, each of which has a measured card and a calibrated model.
std::vector<std::string> library_card_names();
bool is_library_card(const std::filesystem::path& name);

/// Sets the card's values from a flat table such as {Zt = "12 ± 1.5 MPa, n = 5"}, and marks them measured.
void set_measured(const Node& values, Card& card);

Node to_node(const Card& card);
std::string card_toml(const Card& card);

}  // namespace beadwise
