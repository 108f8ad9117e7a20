#include "cases/calculix/calculix_run.hpp"

#include <fmt/core.h>

#include <fstream>

#include "core/text.hpp"
#include "io/output/write_file.hpp"

namespace beadwise {

CalculixRun::CalculixRun(const std::string& text, std::string source) : source_(std::move(source)) {
  write_file(scratch_.path() / "part.inp", text);
  // With more than one thread the order of ccx's sums, and so the last digits of its results, would vary.
  ccx_.emplace(std::vector<std::string>{"env", "OMP_NUM_THREADS=1", "ccx", "-i", "part"}, scratch_.path());
}

std::filesystem::path CalculixRun::finish(std::vector<Finding>* findings, const Progress& progress) {
  constexpr std::size_t kMostWarnings = 3;
  const int status = ccx_->wait(progress);
  // ccx reports most errors only in its log, and not in its exit status.
  std::ifstream log(scratch_.path() / "log");
  std::size_t warnings = 0;
  for (std::string line, more; std::getline(log, line);) {
    const auto says = [&](std::string_view words) { return line.find(words) != std::string::npos; };
    const bool is_error = says("*ERROR") || says("singular");
    if (!is_error && (!says("*WARNING") || findings == nullptr)) continue;
    for (int i = 0; i < 2 && std::getline(log, more) && !trim(more).empty(); ++i) line += " " + more;
    const std::string message = "ccx says " + one_line(join(split(line, ' '), " "));
    if (is_error || says("cannot be interpreted") || says("not recognized"))
      throw InputError({source_}, message,
                       "Correct the deck; " + parameter("no_solve") + " writes the deck that ccx receives");
    if (++warnings <= kMostWarnings) findings->push_back({{source_}, message});
  }
  constexpr int kCommandNotFound = 127;  // The exit status of `env`.
  if (status == kCommandNotFound) throw MissingSolver();
  if (status != 0) throw std::runtime_error(fmt::format("ccx failed with status {}", status));
  return scratch_.path() / "part.dat";
}

}  // namespace beadwise
