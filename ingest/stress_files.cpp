#include "ingest/stress_files.hpp"

namespace beadwise {

Frame frame_of(const StressTable& table, const ResultOptions& options) {
  // Abaqus calls global components S11 too, so those headers may be overruled; sxx is never a material axis.
  if (table.frame() == Frame::global && options.frame == Frame::material) {
    throw InputError({}, "the table's columns are in global axes, not in material axes",
                     "Give the orientation in place of " + parameter("frame"));
  }
  return options.frame.value_or(table.frame());
}

void read_stresses(std::span<const std::filesystem::path> paths, const ResultOptions& options,
                   const TableOptions& table_options, const StressSink& sink,
                   std::vector<Finding>& findings) {
  const Frame frame = options.wanted;
  if (is_mesh_result(paths[0]))
    return read_results(
        paths, options, [&](LoadCase&& load_case) { sink(load_case.samples.stresses); }, findings);
  for (const auto& path : paths) {
    if (options.note_input) options.note_input(path);
    StressTable table(path, table_options, options.unit);
    if (frame_of(table, options) != frame) {
      if (frame == Frame::global) refuse_material_frame(table.columns().header_position());
      throw InputError(table.columns().header_position(),
                       "the stresses are in global axes, and nothing says how the part is built",
                       "Give " + parameter("build_direction") + ", such as z");
    }
    if (frame == Frame::global && table.has_raster())
      throw InputError(table.columns().header_position(),
                       "the table gives each row a raster, and this command chooses one for all",
                       "Use `check`, or add " + parameter("columns", "raster=none"));
    std::vector<Stress> stresses;
    for (RowBlock block; table.columns().next(block);) {
      stresses.resize(block.size());
      for (std::size_t row = 0; row < block.size(); ++row) stresses[row] = table.read(block, row);
      sink(stresses);
    }
    std::ranges::copy(table.findings(), std::back_inserter(findings));
  }
}

std::vector<Stress> read_stresses(std::span<const std::filesystem::path> paths, const ResultOptions& options,
                                  const TableOptions& table_options, std::vector<Finding>& findings) {
  std::vector<Stress> stresses;
  read_stresses(
      paths, options, table_options,
      [&](std::span<const Stress> part) { stresses.insert(stresses.end(), part.begin(), part.end()); },
      findings);
  if (std::ranges::count(stresses, Stress{}) == std::ssize(stresses))
    refuse_zero_stresses({paths[0].string()});
  return stresses;
}

}  // namespace beadwise
