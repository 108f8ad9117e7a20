#pragma once

#include <filesystem>
#include <string>

#include "envelope/printed_part.hpp"

namespace beadwise {

/// The element set of the whole part in the decks written here.
inline constexpr std::string_view kPartSet = "PRINTED";

/// The user's CalculiX or Abaqus deck in one file, in mm, N and MPa. Its solid sections give way to the
/// part's orientations and materials, and each step prints the part's stresses. Stiffnesses within 4% share a
/// material.
std::string part_deck(const PrintedPart& part, const std::filesystem::path& user_deck);
/// The same for a mesh without a deck. It has no steps.
std::string part_deck(const PrintedPart& part);

}  // namespace beadwise
