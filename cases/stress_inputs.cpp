#include "cases/stress_inputs.hpp"

namespace beadwise {

Parameter stresses_parameter() {
  return {"stresses", Parameter::Kind::inputs,
          "tables (.csv), or results (.vtu, .vtk, CalculiX .dat or .frd with its .inp)",
          Parameter::Use::operand};
}

std::vector<Parameter> reading_parameters() {
  return std::vector<Parameter>{
             {.name = "frame",
              .help = "the axes of the stresses, where the file does not say",
              .choices = names_in(kFrames)},
             {"stress_unit", Parameter::Kind::text, "where the file does not say; MPa unless given"},
             {.name = "arrays",
              .kind = Parameter::Kind::list,
              .help = "a stress array of a VTK file; all unless given",
              .option = "array"},
             {"order", Parameter::Kind::text,
              "of unnamed components in a VTK file, such as xx,yy,zz,xy,yz,xz"}} +
         table_parameters();
}

std::vector<std::filesystem::path> stress_files(const Arguments& arguments, Session& session) {
  std::vector<std::filesystem::path> paths = arguments.paths("stresses");
  if (paths.empty()) arguments["stresses"].refuse("is empty", "Name a file");
  for (const auto& path : result_files(paths)) session.files.protect(path);
  return paths;
}

ResultOptions result_options(const Arguments& arguments, Frame wanted) {
  ResultOptions options{wanted};
  if (arguments.has("frame")) options.frame = arguments.pick("frame", kFrames).value;
  if (arguments.has("stress_unit")) {
    options.unit =
        parse_unit(arguments["stress_unit"].text(), Dimension::stress, arguments["stress_unit"].where());
  }
  for (const Node& name : arguments.items("arrays")) options.arrays.push_back(name.text());
  if (arguments.has("order")) options.order = arguments["order"].text();
  return options;
}

Frame frame_of(const StressTable& table, const ResultOptions& options) {
  // Abaqus calls global components S11 too, so those headers may be overruled; sxx is never a material axis.
  if (table.frame() == Frame::global && options.frame == Frame::material) {
    throw InputError({}, "the table's columns are in global axes, not in material axes",
                     "Give the orientation in place of --frame");
  }
  return options.frame.value_or(table.frame());
}

std::string raster_text(std::span<const double> angles) {
  std::vector<std::string> pieces;
  for (const double angle : angles) pieces.push_back(format_quantity(angle, Dimension::angle));
  return join(pieces, "/");
}

}  // namespace beadwise
