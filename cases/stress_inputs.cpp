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

void read_stresses(std::span<const std::filesystem::path> paths, const Arguments& arguments, Frame frame,
                   double modulus, const std::function<void(std::span<const Stress>)>& sink,
                   std::vector<Finding>& findings) {
  ResultOptions options = result_options(arguments, frame);
  options.modulus = modulus;
  if (is_mesh_result(paths[0]))
    return read_results(
        paths, options, [&](LoadCase&& load_case) { sink(load_case.samples.stresses); }, findings);
  for (const auto& path : paths) {
    StressTable table(path, table_options(arguments), options.unit);
    if (frame_of(table, options) != frame) {
      if (frame == Frame::global) refuse_material_frame(table.columns().header_position());
      throw InputError(table.columns().header_position(),
                       "the stresses are in global axes, and nothing says how the part is built",
                       "Give --build-direction, such as z");
    }
    if (frame == Frame::global && table.has_raster())
      throw InputError(table.columns().header_position(),
                       "the table gives each row a raster, and this command chooses one for all",
                       "Use `check`, or add --column raster=none");
    std::vector<Stress> stresses;
    for (RowBlock block; table.columns().next(block);) {
      stresses.resize(block.size());
      for (std::size_t row = 0; row < block.size(); ++row) stresses[row] = table.read(block, row);
      sink(stresses);
    }
    std::ranges::copy(table.findings(), std::back_inserter(findings));
  }
}

std::vector<Stress> all_stresses(std::span<const std::filesystem::path> paths, const Arguments& arguments,
                                 double modulus, std::vector<Finding>& findings) {
  std::vector<Stress> stresses;
  read_stresses(
      paths, arguments, arguments.has("build_direction") ? Frame::global : Frame::material, modulus,
      [&](std::span<const Stress> part) { stresses.insert(stresses.end(), part.begin(), part.end()); },
      findings);
  if (std::ranges::count(stresses, Stress{}) == std::ssize(stresses)) refuse_zero_stresses(paths[0]);
  return stresses;
}

void refuse_zero_stresses(const std::filesystem::path& path) {
  throw InputError({path.string()}, "every stress is zero", "Check that the load was applied");
}

Parameter build_direction_parameter() {
  return {"build_direction", Parameter::Kind::text,
          "for stresses in global axes: z, -y, or a vector such as 0,1,1"};
}

std::optional<Vector3> build_direction_of(const Arguments& arguments) {
  if (!arguments.has("build_direction")) return std::nullopt;
  return parse_direction(arguments["build_direction"].text(), arguments["build_direction"].where());
}

std::string raster_text(std::span<const double> angles) {
  std::vector<std::string> pieces;
  for (const double angle : angles) pieces.push_back(format_quantity(angle, Dimension::angle));
  return join(pieces, "/");
}

}  // namespace beadwise
