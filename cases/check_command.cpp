#include <fmt/core.h>

#include "cases/commands.hpp"
#include "cases/session.hpp"
#include "cases/summaries.hpp"
#include "cases/table_rewrite.hpp"
#include "envelope/ssic.hpp"
#include "ingest/stress_table.hpp"

namespace beadwise {
namespace {

struct Tally {
  Verdict worst;
  std::size_t worst_line = 0;
  std::size_t failing = 0;

  void merge(const Tally& other) {
    failing += other.failing;
    if (other.worst.index <= worst.index) return;
    worst = other.worst;
    worst_line = other.worst_line;
  }
};

Report run(const Arguments& arguments, Session& session) {
  const Card card = session.card_for(arguments, "card");
  const TensorCriterion criterion(card, ssic_tensor(card));
  StressTable table(arguments.path("stresses"), table_options(arguments));
  Tally total;
  const std::size_t rows = extend_table<Tally>(
      table.columns(), {"failure_index", "reserve_factor", "mode"},
      session.files.open(arguments.path("output")),
      [&](const RowBlock& block, std::size_t row, CsvText& csv, Tally& tally) {
        const Verdict verdict = criterion.judge(table.read(block, row));
        csv.number(verdict.index, 0)
            .number(verdict.reserve(), 0)
            .text(kModeNames.at(static_cast<std::size_t>(verdict.mode)));
        tally.merge({verdict, block.line(row), verdict.index >= 1 ? 1U : 0U});
      },
      [&](const Tally& tally) { total.merge(tally); });
  return {
      fmt::format("Checked {} against {}  Lowest reserve factor {} on line {}; {} fail\n{}",
                  count_of(rows, "row"), card_heading(card),
                  format_number(round_down(total.worst.reserve(), 4)), total.worst_line, total.failing,
                  findings_text(table.columns().findings())),
      Node::table({{"rows", rows}, {"failing", total.failing}, {"reserve_factor", total.worst.reserve()}})};
}

}  // namespace

Command check_command() {
  return {
      "check",
      "Find the reserve factor and failure mode of stresses",
      "Example:\n  beadwise check card.toml stresses.csv -o checked.csv",
      {card_parameter(),
       {"stresses", Parameter::Kind::input, "table of stresses in material axes", Parameter::Use::operand},
       output_parameter("table to write (.csv)"),
       columns_parameter(),
       decimal_parameter()},
      "check.csv",
      run};
}

}  // namespace beadwise
