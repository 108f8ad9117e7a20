#include "ingest/fea/deck_sets.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace beadwise {
namespace {

void make_distinct(std::vector<Label>& labels) {
  std::ranges::sort(labels);
  labels.erase(std::unique(labels.begin(), labels.end()), labels.end());
}

}  // namespace

std::vector<Label> labels_in(const std::map<std::string, std::vector<Label>>& sets, std::string_view field,
                             const DeckLine& line) {
  if (parse_machine_number(field)) return {label_in(field, line)};
  const auto found = sets.find(Keyword::plain(field));
  if (found == sets.end()) line.refuse("there is no set " + quote(field), "Define it first");
  return found->second;
}

std::vector<Label> nodes_in(const FeModel& deck, std::string_view field, const DeckLine& line) {
  std::vector<Label> nodes = labels_in(deck.node_sets, field, line);
  std::erase_if(nodes, [&](Label node) { return !deck.mesh.find_point(node); });
  if (nodes.empty())
    line.refuse(quote(field) + " stands for no node of the mesh", "Correct the line or the set");
  make_distinct(nodes);
  return nodes;
}

std::optional<std::vector<FaceOfCell>> faces_in(const FeModel& deck, std::string_view field,
                                                const std::string& label, const DeckLine& line) {
  if (label.size() != 2 || label[1] < '1') return std::nullopt;
  const auto face = static_cast<std::size_t>(label[1] - '1');
  std::vector<Label> elements = labels_in(deck.element_sets, field, line);
  make_distinct(elements);
  std::vector<FaceOfCell> faces;
  for (const Label element : elements) {
    const auto cell = deck.mesh.find_cell(element);
    if (cell ? face >= shape_of(deck.mesh.vtk_type(*cell))->faces.size()
             : deck.other_elements.contains(element))
      return std::nullopt;
    if (cell) faces.emplace_back(*cell, face);
  }
  return faces.empty() ? std::nullopt : std::optional(faces);
}

}  // namespace beadwise
