#include "ingest/tables/sample_table.hpp"

#include "core/text.hpp"
#include "materials/tables/loading_column.hpp"
#include "materials/tables/shared_columns.hpp"

namespace beadwise {
namespace {

constexpr std::size_t kStrength = 0;
constexpr std::size_t kGroup = 1;
constexpr std::size_t kTestType = 2;
constexpr std::array<ColumnSpec, 3> kColumns{{
    {"strength", Dimension::stress, kStrengthAliases, "MPa", {}, {1, 1e11}},
    {"group", std::nullopt, "series|condition"},
    kTestTypeColumn,
}};

}  // namespace

Samples read_samples(const std::filesystem::path& path, TableOptions options) {
  std::optional<ColumnTable> table(std::in_place, path, kColumns, options);
  if (!table->has(kStrength) && table->header().size() == 1) {
    if (parse_number(table->header()[0]))
      throw InputError(table->header_position(), "the column has no header", "Add the header \"strength\"");
    options.columns.push_back({"strength", table->header()[0]});
    table.emplace(path, kColumns, options);
  }
  table->require(kStrength);
  LoadingColumn loadings(*table, kTestType, options);
  Samples samples;
  for (RowBlock block; table->next(block);) {
    for (std::size_t row = 0; row < block.size(); ++row) {
      if (is_summary_row(block, row)) {
        samples.findings.push_back(
            {table->position(block.line(row)), "this is a summary of other rows; row left out"});
      } else {
        // Other tests than tension form groups of their own.
        const std::string_view test =
            loadings.read(block, row) == Loading::tension ? "" : table->text(block, row, kTestType);
        const std::string group = normalize(table->text(block, row, kGroup)) + " " + fold(test);
        samples.groups[std::string(trim(group))].push_back(table->read_required(block, row, kStrength));
      }
    }
  }
  if (samples.groups.empty())
    throw InputError(table->header_position(), "no row holds a specimen", "Add a row for each specimen");
  for (const auto& [name, strengths] : samples.groups)
    require_plausible_strengths(*table, {&kStrength, 1}, strengths);
  for (const Finding& finding : table->findings()) samples.findings.push_back(finding);
  table->report_unused(samples.findings);
  return samples;
}

}  // namespace beadwise
