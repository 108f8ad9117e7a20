#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <filesystem>

#include "app/program.hpp"

namespace {

/// Whether mpirun or srun started this process as one of several.
bool is_one_of_several() {
  for (const char* name : {"OMPI_COMM_WORLD_SIZE", "SLURM_STEP_NUM_TASKS"}) {
    if (const char* count = std::getenv(name); count != nullptr && std::strtol(count, nullptr, 10) > 1)
      return true;
  }
  return false;
}

}  // namespace

int main(int argc, char** argv) {
  const std::vector<std::string> words(argv + 1, argv + argc);
  if (words.empty() || (words[0] != "run" && words[0] != "sweep") || !is_one_of_several())
    return beadwise::run_command_line(words, {});
  // MPI is slow to load, so only the separate program beadwise-mpi links it.
  std::error_code ignored;
  ::execv((std::filesystem::read_symlink("/proc/self/exe", ignored) += "-mpi").c_str(), argv);
  std::fputs(
      "beadwise: this build has no beadwise-mpi. "
      "Install libopenmpi-dev and build again, or start one process.\n",
      stderr);
  return 1;
}
