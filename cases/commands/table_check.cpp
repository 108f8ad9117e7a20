#include "cases/commands/table_check.hpp"

#include <atomic>

#include "cases/reports/verdict_table.hpp"
#include "io/tables/table_rewrite.hpp"

namespace beadwise {
namespace {

namespace fs = std::filesystem;

/// Judges the rows of one table of stresses.
class TableJudge {
 public:
  TableJudge(const fs::path& path, const ResultOptions& options, const TableOptions& table_options,
             const StressJudge& judge)
      : table_(path, table_options, options.unit), judge_(judge) {
    const BeadLayout& layout = judge.layout();
    const Position where = table_.columns().header_position();
    const bool global = frame_of(table_, options) == Frame::global;
    if (!global && layout.build_direction) refuse_material_frame(where);
    if (global && (!layout.build_direction || (layout.raster.empty() && !table_.has_raster())))
      refuse_unknown_orientation(where, "the stresses are");
    if (global && table_.has_raster() && !layout.raster.empty()) {
      throw InputError(
          where, "the raster is given both by a column and by an option",
          "Leave out " + parameter("raster") + ", or add " + parameter("columns", "raster=none"));
    }
  }

  ColumnTable& columns() { return table_.columns(); }

  [[nodiscard]] std::vector<Finding> findings() const { return table_.findings(); }

  /// A hash of the row's element or node label. It is the same for all rows of a table without labels.
  [[nodiscard]] std::size_t place_hash(const RowBlock& block, std::size_t row) const {
    return std::hash<std::string_view>()(table_.place(block, row));
  }

  [[nodiscard]] Verdict judge(const RowBlock& block, std::size_t row) const {
    const Stress stress = table_.read(block, row);
    const bool has_row_raster = judge_.layout().build_direction && judge_.layout().raster.empty();
    return has_row_raster ? judge_.judge(stress, table_.raster(block, row)) : judge_.judge(stress);
  }

 private:
  StressTable table_;
  const StressJudge& judge_;
};

[[noreturn]] void refuse_unequal_tables(const fs::path& path) {
  throw InputError({path.string()}, "the tables have different numbers of rows",
                   "Give each load case a row for the same places, in the same order");
}

}  // namespace

TableCheck check_tables(const std::vector<fs::path>& paths, const ResultOptions& options,
                        const TableOptions& table_options, const StressJudge& judge, PendingFile& file) {
  TableCheck check;
  // The worst verdict of each row over all tables but the first, which is streamed last.
  std::vector<PlaceVerdict> others;
  std::vector<std::size_t> hashes;
  const auto require_same_place = [&](TableJudge& table, const RowBlock& block, std::size_t row,
                                      std::size_t place) {
    if (place >= hashes.size() || hashes[place] == table.place_hash(block, row)) return;
    throw InputError(table.columns().position(block.line(row)),
                     "this row is of another place than in the other tables", "Sort all load cases alike");
  };
  for (std::uint32_t number = 0; number < paths.size(); ++number) {
    check.case_names.push_back(paths[number].filename().string());
    if (number == 0) continue;
    TableJudge table(paths[number], options, table_options, judge);
    std::size_t place = 0;
    bool is_loaded = false;
    for (RowBlock block; table.columns().next(block);) {
      for (std::size_t row = 0; row < block.size(); ++row, ++place) {
        const PlaceVerdict result{table.judge(block, row), number};
        is_loaded = is_loaded || result.verdict.index > 0;
        if (number == 1) others.push_back(result);
        if (number == 1) hashes.push_back(table.place_hash(block, row));
        require_same_place(table, block, row, place);
        if (place < others.size() && result.verdict.index > others[place].verdict.index)
          others[place] = result;
      }
    }
    if (place != others.size()) refuse_unequal_tables(paths[number]);
    if (!is_loaded) refuse_zero_stresses({paths[number].string()});
  }
  TableJudge table(paths[0], options, table_options, judge);
  const VerdictColumns columns(judge.criterion().card(), check.case_names);
  std::atomic<bool> is_loaded = false;
  const std::size_t rows = extend_table<CheckTally>(
      table.columns(), columns.names(), file,
      [&](const RowBlock& block, std::size_t row, std::size_t place, CsvText& csv, CheckTally& tally) {
        require_same_place(table, block, row, place);
        PlaceVerdict result{table.judge(block, row)};
        if (result.verdict.index > 0 && !is_loaded) is_loaded = true;
        if (place < others.size() && others[place].verdict.index > result.verdict.index)
          result = others[place];
        columns.append(result, csv);
        tally.add(result, block.line(row));
      },
      [&](const CheckTally& tally) { check.tally.merge(tally); });
  if (paths.size() > 1 && rows != others.size()) refuse_unequal_tables(paths[0]);
  if (!is_loaded) refuse_zero_stresses({paths[0].string()});
  check.findings = table.findings();
  return check;
}

}  // namespace beadwise
