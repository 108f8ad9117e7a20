#include "cases/calculix_run.hpp"

#include <fmt/core.h>

#include <fstream>

#include "core/output_files.hpp"
#include "core/process.hpp"
#include "core/text.hpp"
#include "envelope/solvers/part_deck.hpp"
#include "ingest/calculix_results.hpp"

namespace beadwise {
namespace {

/// CalculiX reports most faults in its log alone.
void read_log(const std::filesystem::path& path, int status, const std::string& deck,
              std::vector<Finding>& findings) {
  constexpr std::size_t kMostWarnings = 3;
  std::ifstream log(path);
  std::size_t warnings = 0;
  for (std::string line, more; std::getline(log, line);) {
    const bool error = line.find("*ERROR") != std::string::npos || line.find("singular") != std::string::npos;
    if (!error && (line.find("*WARNING") == std::string::npos || ++warnings > kMostWarnings)) continue;
    for (int i = 0; i < 2 && std::getline(log, more) && !trim(more).empty(); ++i) line += " " + more;
    const std::string said = "ccx says " + one_line(join(split(line, ' '), " "));
    if (error)
      throw InputError({deck}, said, "Correct the deck; --no-solve writes the one that ccx is given");
    findings.push_back({{deck}, said});
  }
  if (status != 0)
    throw std::runtime_error(status == 127 ? "cannot run ccx; install calculix-ccx, or give --no-solve"
                                           : fmt::format("ccx failed with status {}", status));
}

}  // namespace

void solve_with_calculix(const std::string& text, CalculixDeck deck, const LoadCaseSink& sink,
                         std::vector<Finding>& findings) {
  const ScratchFolder scratch;
  OutputFiles files;
  files.write(scratch.path() / "part.inp", text);
  files.commit();
  // On more threads its sums, and so the last digits, would vary.
  read_log(scratch.path() / "log",
           ChildProcess({"env", "OMP_NUM_THREADS=1", "ccx", "-i", "part"}, scratch.path()).wait(), deck.name,
           findings);
  std::vector<Label>& all = deck.element_sets[std::string(kPartSet)];
  for (std::size_t cell = 0; cell < deck.mesh.cell_count(); ++cell) all.push_back(deck.mesh.cell_label(cell));
  for (CalculixDeck::Step& step : deck.steps) step.prints = true;
  const std::size_t before = findings.size();
  read_dat(scratch.path() / "part.dat", deck, {Frame::global}, sink, findings);
  for (Finding& finding : std::span(findings).subspan(before)) finding.where = {deck.name};
}

}  // namespace beadwise
