#pragma once

#include "ingest/fea/calculix_deck.hpp"

namespace beadwise {

/// The labels that a field stands for: the number in it, or the members of the set that it names.
std::vector<Label> labels_in(const std::map<std::string, std::vector<Label>>& sets, std::string_view field,
                             const DeckLine& line);

/// Like `labels_in`, but sorted, without repeats, and only the nodes that exist, since a generated set may
/// span gaps. Refuses a field that stands for no node.
std::vector<Label> nodes_in(const FeModel& deck, std::string_view field, const DeckLine& line);

/// The faces that a label such as "S2" or "P2" names on the elements of a field. Empty if there are none, or
/// if one of the elements is not a solid or plane element with such a face.
std::optional<std::vector<FaceOfCell>> faces_in(const FeModel& deck, std::string_view field,
                                                const std::string& label, const DeckLine& line);

}  // namespace beadwise
