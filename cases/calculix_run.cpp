#include "cases/calculix_run.hpp"

#include <fmt/core.h>

#include <fstream>

#include "core/text.hpp"
#include "core/write_file.hpp"
#include "envelope/solvers/step_lines.hpp"
#include "ingest/calculix_results.hpp"

namespace beadwise {

CalculixRun::CalculixRun(const std::string& text, std::string source) : source_(std::move(source)) {
  write_file(scratch_.path() / "part.inp", text);
  // On more threads its sums, and so the last digits, would vary.
  ccx_.emplace(std::vector<std::string>{"env", "OMP_NUM_THREADS=1", "ccx", "-i", "part"}, scratch_.path());
}

std::filesystem::path CalculixRun::finish(std::vector<Finding>* findings) {
  constexpr std::size_t kMostWarnings = 3;
  const int status = ccx_->wait();
  // It reports most faults in its log alone.
  std::ifstream log(scratch_.path() / "log");
  std::size_t warnings = 0;
  for (std::string line, more; std::getline(log, line);) {
    const auto says = [&](std::string_view words) { return line.find(words) != std::string::npos; };
    const bool is_error = says("*ERROR") || says("singular");
    if (!is_error && (!says("*WARNING") || findings == nullptr)) continue;
    for (int i = 0; i < 2 && std::getline(log, more) && !trim(more).empty(); ++i) line += " " + more;
    const std::string said = "ccx says " + one_line(join(split(line, ' '), " "));
    if (is_error || says("cannot be interpreted") || says("not recognized"))
      throw InputError({source_}, said, "Correct the deck; --no-solve writes it as ccx is given it");
    if (++warnings <= kMostWarnings) findings->push_back({{source_}, said});
  }
  if (status == 127) throw MissingSolver();
  if (status != 0) throw std::runtime_error(fmt::format("ccx failed with status {}", status));
  return scratch_.path() / "part.dat";
}

void solve_static_steps(const std::string& model, CalculixDeck deck, const LoadCaseSink& sink,
                        std::vector<Finding>& findings) {
  std::string text = model;
  for (const LoadStep& step : deck.steps) text += static_step_lines(deck, step, false);
  CalculixRun run(text, deck.name);
  std::vector<Label>& all = deck.element_sets[std::string(kPartSet)];
  for (std::size_t cell = 0; cell < deck.mesh.cell_count(); ++cell) all.push_back(deck.mesh.cell_label(cell));
  const std::filesystem::path results = run.finish(&findings);
  read_dat(results, deck, {.wanted = Frame::global, .unit = Unit{kMegapascal}}, sink, findings);
  for (Finding& finding : findings) {
    if (finding.where.source == results.string()) finding.where = {deck.name};
  }
}

}  // namespace beadwise
