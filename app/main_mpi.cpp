#include <mpi.h>

#include <chrono>
#include <thread>

#include "app/program.hpp"
#include "cases/commands/commands.hpp"

namespace {

/// A barrier that sleeps while it waits, as MPI's blocking calls keep a core busy.
void wait_for_all() {
  MPI_Request request = nullptr;
  MPI_Ibarrier(MPI_COMM_WORLD, &request);
  for (int done = 0; MPI_Test(&request, &done, MPI_STATUS_IGNORE), done == 0;)
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
}

void broadcast(std::string& text, int sender) {
  wait_for_all();
  int size = static_cast<int>(text.size());
  MPI_Bcast(&size, 1, MPI_INT, sender, MPI_COMM_WORLD);
  text.resize(static_cast<std::size_t>(size));
  MPI_Bcast(text.data(), size, MPI_CHAR, sender, MPI_COMM_WORLD);
}

}  // namespace

int main(int argc, char** argv) {
  int threading = 0;
  int rank = 0;
  int size = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &threading);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  const auto first_failure = [&](std::string message) {
    int first = message.empty() ? size : rank;
    wait_for_all();
    MPI_Allreduce(MPI_IN_PLACE, &first, 1, MPI_INT, MPI_MIN, MPI_COMM_WORLD);
    if (first < size) broadcast(message, first);
    return message;
  };
  const beadwise::Team team{static_cast<std::size_t>(rank), static_cast<std::size_t>(size),
                            [](std::string& text) { broadcast(text, 0); }, first_failure};
  int status = 0;
  if (rank == 0) {
    status = beadwise::run_command_line({argv + 1, argv + argc}, team);
    std::string no_more;
    team.broadcast(no_more);
  } else {
    beadwise::serve_sweeps(team);
  }
  MPI_Finalize();
  return status;
}
