#include "ingest/tables/failure_point_table.hpp"

#include "core/text.hpp"
#include "ingest/tables/stress_table.hpp"
#include "materials/setting.hpp"
#include "materials/tables/loading_column.hpp"
#include "materials/tables/shared_columns.hpp"

namespace beadwise {
namespace {

constexpr std::size_t kAngle = 6;
constexpr std::size_t kStrength = 7;
constexpr std::size_t kTestType = 8;

constexpr Range kPossibleStress{-1e10, 1e10};
/// A component below this many pascals is only the rounding error of a rotation.
constexpr double kNegligibleStress = 1e-3;

const std::vector<ColumnSpec>& columns() {
  static const std::vector<ColumnSpec> specs = [] {
    std::vector<ColumnSpec> all(material_stress_columns().begin(), material_stress_columns().end());
    for (ColumnSpec& spec : all) spec.possible = kPossibleStress;
    all.push_back(
        {"angle", Dimension::angle, "orientation|raster|rasterangle|θ", "°", {}, kPossibleRasterAngle});
    all.push_back({"strength",
                   Dimension::stress,
                   "stress|uts|tensilestrength|failurestress",
                   "MPa",
                   {},
                   kPossibleStress});
    all.push_back(kTestTypeColumn);
    return all;
  }();
  return specs;
}

Stress read_point(const ColumnTable& table, LoadingColumn& loadings, const RowBlock& block, std::size_t row) {
  Stress stress{};
  for (std::size_t k = 0; k < stress.size(); ++k) {
    if (!table.text(block, row, k).empty()) stress[k] = table.read_required(block, row, k);
  }
  if (stress == Stress{} && !table.text(block, row, kStrength).empty()) {
    table.require(kAngle);
    const std::optional<Loading> loading = loadings.read(block, row);
    if (loading != Loading::tension && loading != Loading::compression)
      throw InputError(table.position(block.line(row)),
                       "an angle and a strength give the stress only in tension or compression",
                       "Give the row's stress components, or remove it");
    const double strength = table.read_required(block, row, kStrength);
    stress = to_material({loading == Loading::compression ? -std::abs(strength) : strength},
                         raster_axes(kGlobalAxes[2], table.read_required(block, row, kAngle)));
    for (double& component : stress) component = std::abs(component) < kNegligibleStress ? 0 : component;
  }
  if (stress != Stress{}) return stress;
  throw InputError(table.position(block.line(row)), "the row has no stress",
                   "Give its components, or its angle and strength, or remove it");
}

}  // namespace

FailurePoints read_failure_points(const std::filesystem::path& path, const TableOptions& options) {
  ColumnTable table(path, columns(), options);
  if (!table.has(kStrength) && !table.has(1)) table.require(0);
  LoadingColumn loadings(table, kTestType, options);
  FailurePoints points{path.string()};
  for (RowBlock block; table.next(block);) {
    for (std::size_t row = 0; row < block.size(); ++row) {
      points.stresses.push_back(read_point(table, loadings, block, row));
      points.lines.push_back(block.line(row));
    }
    if (points.lines.size() > kMostFailurePoints)
      throw InputError(table.position(0), "the table has over 100,000 points", "Split it");
  }
  std::vector<double> magnitudes;
  magnitudes.reserve(points.stresses.size());
  for (const Stress& stress : points.stresses) magnitudes.push_back(largest_component({&stress, 1}));
  require_plausible_strengths(table, std::array<std::size_t, 7>{0, 1, 2, 3, 4, 5, kStrength}, magnitudes);
  points.findings = table.findings();
  table.report_unused(points.findings);
  return points;
}

}  // namespace beadwise
