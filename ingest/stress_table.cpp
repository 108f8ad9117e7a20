#include "ingest/stress_table.hpp"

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
    ColumnSpec{"raster", Dimension::angle, "rasterangle|beadangle", "°", {}, {-7, 7}},
};

}  // namespace

std::span<const ColumnSpec> material_stress_columns() { return std::span(kColumns).first(kFirstGlobal); }

StressTable::StressTable(const std::filesystem::path& path, const TableOptions& options,
                         std::optional<Unit> unit)
    : table_(path, kColumns, options),
      first_field_(!table_.has(0) && table_.has(kFirstGlobal) ? kFirstGlobal : 0) {
  const auto out_of_plane = [&](std::size_t first) {
    return table_.has(first + 2) || table_.has(first + 4) || table_.has(first + 5);
  };
  const bool plane = !out_of_plane(0) && !out_of_plane(kFirstGlobal);
  for (std::size_t k = 0; k < kFirstGlobal; ++k) {
    if (!plane || k == 0 || k == 1 || k == 3) table_.require(first_field_ + k);
    if (unit) table_.replace_inferred_unit(first_field_ + k, *unit);
  }
}

Stress StressTable::read(const RowBlock& block, std::size_t row) const {
  Stress stress{};
  for (std::size_t k = 0; k < stress.size(); ++k) {
    if (table_.has(first_field_ + k)) stress[k] = table_.need(block, row, first_field_ + k);
  }
  return stress;
}

bool StressTable::has_raster() const { return table_.has(kRaster); }
double StressTable::raster(const RowBlock& block, std::size_t row) const {
  return table_.need(block, row, kRaster);
}

}  // namespace beadwise
