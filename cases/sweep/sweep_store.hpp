#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "cases/sweep/sweep_table.hpp"
#include "cases/sweep/team.hpp"
#include "core/progress.hpp"
#include "io/output/output_files.hpp"

namespace beadwise {

/// The results of a sweep on disk, in batches of 50 envelopes. A batch's folder gets its name only once it is
/// complete, so a run that was killed goes on where it stopped.
class SweepStore {
 public:
  /// The folder's name must identify all that the results depend on, as its batches are reused. `cases` must
  /// outlive the store.
  SweepStore(const SweepTable& cases, std::filesystem::path folder)
      : cases_(cases), folder_(std::move(folder)) {}

  [[nodiscard]] std::size_t batches() const { return (cases_.size() + kBatchSize - 1) / kBatchSize; }

  /// Removes the batches that are no longer as they were written, and returns the backups of those that
  /// hold files of the user's. Call it before `fill`, in one process.
  [[nodiscard]] std::vector<std::string> clear_damaged_batches() const;
  /// Removes the folder of an earlier sweep, or moves it to a backup if the user has changed it. A folder
  /// that holds no batch is left alone.
  static void retire(const std::filesystem::path& folder, OutputChanges& changes);

  /// Computes this process's share of the batches that are missing, on all threads.
  void fill(const Team& team, const Progress& progress) const;

  struct Tally {
    std::size_t failed = 0, extrapolated = 0;
    Node first_failure, strongest, weakest;  ///< Each null, or a table with the case and its value.
  };
  /// Joins the batches into the table, and into a ParaView collection that will lie beside the folder.
  Tally gather(PendingFile& table, PendingFile& collection) const;

 private:
  static constexpr std::size_t kBatchSize = 50;
  [[nodiscard]] std::filesystem::path folder_of(std::size_t batch) const;
  void write_batch(std::size_t batch) const;

  const SweepTable& cases_;
  std::filesystem::path folder_;
};

}  // namespace beadwise
