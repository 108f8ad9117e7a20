#pragma once

#include <filesystem>
#include <string>

#include "io/node.hpp"
#include "materials/card.hpp"

namespace beadwise {

/// The values as written, with nothing added. A value without a stated provenance is measured. In a card that
/// beadwise wrote, assumed strengths follow any that the user has lowered.
Card card_from(const Node& document);

/// The built-in card of this name, or else a file. A card without a name takes that of its file.
Card read_card(const std::filesystem::path& path);
/// The materials that come with a measured card and a calibrated model.
std::vector<std::string> library_card_names();
bool is_library_card(const std::filesystem::path& name);

/// Sets the values of a flat table such as {Zt = "12 MPa"}, as measured.
void set_measured(const Node& values, Card& card);

Node to_node(const Card& card);
std::string card_toml(const Card& card);

}  // namespace beadwise
