#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ingest/deck_lines.hpp"
#include "ingest/results.hpp"

namespace beadwise {

struct ElementType {
  std::string_view name;
  int vtk_type;
  std::size_t nodes;
  std::size_t integration_points;
};

/// What a CalculiX or Abaqus deck says of the mesh, its material axes and its stress output.
struct CalculixDeck {
  struct Element {
    const ElementType* type;
    bool oriented = false;
    /// Empty without an orientation, and for a cylindrical one, which varies within the element.
    std::optional<Axes> axes;
  };

  struct Step {
    double end_time;  ///< At least this.
    bool prints;      ///< Stresses, to the .dat file.
    bool files;       ///< To the .frd file.
  };

  std::string name;
  Mesh mesh;                                    ///< The solid and plane elements.
  std::vector<Element> elements;                ///< One for each cell.
  std::map<Label, std::string> other_elements;  ///< Shells, beams, springs and the like, with their types.
  std::map<std::string, std::vector<Label>> element_sets;  ///< By upper-case name.
  std::vector<Step> steps;                                 ///< Those that apply loads over a time.
  bool removes_elements = false;
  std::optional<Frame> frd_frame = Frame::global;  ///< Empty if the steps differ in it.
};

/// Whether the keyword starts the faces or edges that gmsh writes beside a solid.
bool is_outline(const Keyword& keyword);

/// The type of an *ELEMENT line, but C3D8I for C3D8R, whose one point sees no bending.
std::string type_for_bending(const Keyword& keyword);

/// With `solids_only`, outlines are passed over and types are those for bending.
CalculixDeck read_calculix_deck(const std::filesystem::path& path, bool solids_only = false);

/// The plain solid element for a VTK cell type, or null.
const ElementType* solid_type(int vtk_type);

}  // namespace beadwise
