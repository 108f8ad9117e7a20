#include "ingest/stress_table.hpp"

namespace beadwise {
namespace {

constexpr ColumnSpec component(std::string_view name, std::string_view aliases) {
  return {name, Dimension::stress, aliases, "MPa", {}, {-1e100, 1e100}};
}

constexpr std::array kColumns{
    component("s11", "ss11|sigma11|sig11|σ11|stress11"),
    component("s22", "ss22|sigma22|sig22|σ22|stress22"),
    component("s33", "ss33|sigma33|sig33|σ33|stress33"),
    component("s12", "ss12|sigma12|sig12|σ12|stress12|t12|tau12|τ12|s21"),
    component("s23", "ss23|sigma23|sig23|σ23|stress23|t23|tau23|τ23|s32"),
    component("s13", "ss13|sigma13|sig13|σ13|stress13|t13|tau13|τ13|s31|t31|tau31|τ31"),
};

}  // namespace

StressTable::StressTable(const std::filesystem::path& path, const TableOptions& options)
    : table_(path, kColumns, options) {
  const bool plane = !table_.has(2) && !table_.has(4) && !table_.has(5);
  for (std::size_t field = 0; field < kColumns.size(); ++field) {
    if (!plane || field == 0 || field == 1 || field == 3) table_.require(field);
  }
}

Stress StressTable::read(const RowBlock& block, std::size_t row) const {
  Stress stress{};
  for (std::size_t field = 0; field < stress.size(); ++field) {
    if (table_.has(field)) stress[field] = table_.need(block, row, field);
  }
  return stress;
}

}  // namespace beadwise
