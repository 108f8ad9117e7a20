#include "cases/commands/arguments/stress_inputs.hpp"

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
             {"stress_unit", Parameter::Kind::text,
              "the unit of the stresses, where the file does not say; MPa unless given"},
             {.name = "arrays",
              .kind = Parameter::Kind::list,
              .help = "a stress array of a VTK file; all unless given",
              .option = "array"},
             {"order", Parameter::Kind::text,
              "the order of unnamed stress components in a VTK file, such as xx,yy,zz,xy,yz,xz"}} +
         table_parameters();
}

std::vector<std::filesystem::path> stress_files(const Arguments& arguments, Session& session) {
  std::vector<std::filesystem::path> paths = arguments.paths("stresses");
  if (paths.empty()) arguments["stresses"].refuse("is empty", "Name a file");
  for (const auto& path : result_files(paths)) session.files.protect(path);
  return paths;
}

ResultOptions result_options(const Arguments& arguments, Frame wanted, double modulus, Session& session) {
  ResultOptions options{.wanted = wanted, .modulus = modulus, .note_input = [&session](const auto& file) {
                          session.note_input(file);
                        }};
  if (arguments.has("frame")) options.frame = arguments.pick("frame", kFrames).value;
  if (arguments.has("stress_unit")) {
    options.unit =
        parse_unit(arguments["stress_unit"].text(), Dimension::stress, arguments["stress_unit"].where());
  }
  for (const Node& name : arguments.items("arrays")) options.arrays.push_back(name.text());
  if (arguments.has("order")) options.order = arguments["order"].text();
  return options;
}

Frame wanted_frame(const Arguments& arguments) {
  return arguments.has("build_direction") ? Frame::global : Frame::material;
}

Parameter build_direction_parameter() {
  return {"build_direction", Parameter::Kind::text,
          "the build direction, for stresses in global axes: z, -y, or a vector such as 0,1,1"};
}

std::optional<Vector3> build_direction_of(const Arguments& arguments) {
  if (!arguments.has("build_direction")) return std::nullopt;
  return parse_direction(arguments["build_direction"].text(), arguments["build_direction"].where());
}

Parameter min_reserve_parameter() {
  return Parameter::quantity("min_reserve", Dimension::ratio, {0, 1e6},
                             "the required reserve factor; the exit status is 1 unless it is shown");
}

}  // namespace beadwise
