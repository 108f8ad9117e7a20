#include "ingest/tables/stress_table.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "io/tables/header_name.hpp"
#include "materials/setting.hpp"

namespace beadwise {
namespace {

constexpr ColumnSpec component(std::string_view name, std::string_view aliases) {
  return {name, Dimension::stress, aliases, "MPa", {}, {-1e100, 1e100}};
}

constexpr std::size_t kFirstGlobal = 6;
constexpr std::size_t kRaster = 12;
constexpr std::array kColumns{
    component("s11", "ss11|sigma11|sig11|σ11|stress11"),
    component("s22", "ss22|sigma22|sig22|σ22|stress22"),
    component("s33", "ss33|sigma33|sig33|σ33|stress33"),
    component("s12", "ss12|sigma12|sig12|σ12|stress12|t12|tau12|τ12|s21"),
    component("s23", "ss23|sigma23|sig23|σ23|stress23|t23|tau23|τ23|s32"),
    component("s13", "ss13|sigma13|sig13|σ13|stress13|t13|tau13|τ13|s31|t31|tau31|τ31"),
    component("sxx", "sx|sixx|sigmaxx|σxx|σx|stressxx"),
    component("syy", "sy|siyy|sigmayy|σyy|σy|stressyy"),
    component("szz", "sz|sizz|sigmazz|σzz|σz|stresszz"),
    component("sxy", "syx|sixy|sigmaxy|σxy|stressxy|txy|tauxy|τxy"),
    component("syz", "szy|siyz|sigmayz|σyz|stressyz|tyz|tauyz|τyz"),
    component("sxz", "szx|sixz|sigmaxz|σxz|stressxz|stresszx|txz|tauxz|τxz|tzx|tauzx|τzx"),
    ColumnSpec{"raster", Dimension::angle, "rasterangle|beadangle", "°", {}, kPossibleRasterAngle},
};

/// Whether a header resembles that of an out-of-plane stress. Such a column must not be ignored silently,
/// because the table would then be read as plane stress.
bool may_be_out_of_plane_stress(const std::string& header) {
  const std::string key = name_key(header);
  const auto starts = [&](std::string_view word) { return key.starts_with(word); };
  const auto holds = [&](std::string_view word) { return key.find(word) != std::string::npos; };
  return std::ranges::any_of(std::array{"s", "t", "σ", "τ", "normal"}, starts) && !starts("strain") &&
         !starts("size") && std::ranges::any_of(std::array{"z", "33", "23", "32", "13", "31"}, holds);
}

}  // namespace

std::span<const ColumnSpec> material_stress_columns() { return std::span(kColumns).first(kFirstGlobal); }

StressTable::StressTable(const std::filesystem::path& path, const TableOptions& options,
                         std::optional<Unit> unit)
    : table_(path, kColumns, options),
      first_field_(!table_.has(0) && table_.has(kFirstGlobal) ? kFirstGlobal : 0) {
  const auto out_of_plane = [&](std::size_t first) {
    return table_.has(first + 2) || table_.has(first + 4) || table_.has(first + 5);
  };
  is_plane_stress_ = !out_of_plane(0) && !out_of_plane(kFirstGlobal);
  for (std::size_t k = 0; k < kFirstGlobal; ++k) {
    if (!is_plane_stress_ || k == 0 || k == 1 || k == 3) table_.require(first_field_ + k);
  }
  const bool plane_stress_confirmed = std::ranges::any_of(
      options.columns, [](const ColumnMapping& column) { return fold(column.header) == "none"; });
  for (const std::string& header : table_.header()) {
    if (!is_plane_stress_ || plane_stress_confirmed || !may_be_out_of_plane_stress(header)) continue;
    throw InputError(table_.header_position(),
                     "column " + quote(header) + " may be a stress out of the plane, but is not recognised",
                     "Name all three with " + parameter("columns") + ", or confirm plane stress with " +
                         parameter("columns", "s33=none"));
  }
  resolve_units(unit);
  constexpr std::string_view kLabelHeaders =
      "|id|element|elem|elementid|elementlabel|node|nodeid|nodelabel|cell|point|place|label|";
  has_label_column_ = is_listed(name_key(table_.header()[0]), kLabelHeaders);
}

void StressTable::resolve_units(std::optional<Unit> unit) {
  bool unstated = false;
  std::optional<std::size_t> conflicting_field;
  for (std::size_t field = first_field_; field < first_field_ + kFirstGlobal; ++field) {
    if (!table_.has(field)) continue;
    const auto stated = table_.stated_unit(field);
    unstated = unstated || !stated;
    if (stated && std::abs(stated->scale / (unit ? unit->scale : kMegapascal) - 1) > 1e-9)
      conflicting_field = field;
    if (unit) table_.replace_inferred_unit(field, *unit);
  }
  unit_is_assumed_ = unstated && !unit;
  if (!conflicting_field || (!unit && !unstated)) return;
  throw InputError(
      table_.header_position(),
      "the unit of " + quote(table_.header_of(*conflicting_field)) +
          (unit ? " contradicts the unit that was given" : " may or may not hold for the other stresses"),
      "Give every stress column its unit, and no " + parameter("stress_unit"));
}

std::string_view StressTable::place(const RowBlock& block, std::size_t row) const {
  return has_label_column_ ? block.cell(row, 0) : std::string_view();
}

std::vector<Finding> StressTable::findings() const {
  std::vector<Finding> all = table_.findings();
  if (is_plane_stress_) {
    all.push_back(
        {table_.position(0), "plane stress: the three components out of the plane are taken as zero"});
    table_.report_unused(all);
  }
  return all;
}

Stress StressTable::read(const RowBlock& block, std::size_t row) const {
  Stress stress{};
  for (std::size_t k = 0; k < stress.size(); ++k) {
    if (table_.has(first_field_ + k)) stress[k] = table_.read_required(block, row, first_field_ + k);
    if (unit_is_assumed_ && std::abs(stress[k]) > kLargestPlausibleStress)
      refuse_as_pascals(table_.position(block.line(row)), stress[k]);
  }
  return stress;
}

bool StressTable::has_raster() const { return table_.has(kRaster); }
double StressTable::raster(const RowBlock& block, std::size_t row) const {
  return table_.read_required(block, row, kRaster);
}

}  // namespace beadwise
