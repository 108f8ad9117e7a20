#include "cases/sweep/sweep_store.hpp"

#include <fmt/core.h>

#include <fstream>
#include <map>
#include <system_error>

#include "core/parallel.hpp"
#include "core/version.hpp"
#include "io/checksum.hpp"
#include "io/json_text.hpp"
#include "io/output/write_file.hpp"

namespace beadwise {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kRecords = "cases.json";
constexpr std::string_view kUnfinished = ".partial";

std::string surface_name(std::size_t number) { return fmt::format("{}.vtp", number); }

/// The text of a batch's cases.json. It has the records in its first line, and that line's checksum in its
/// second.
std::string records_text(const Node& records) {
  const std::string line = to_json_line(records);
  return line + checksum_of_text(line) + "\n";
}

Node records_in(const fs::path& batch) {
  std::string text;
  std::getline(std::ifstream(batch / kRecords), text);
  return parse_json(text, (batch / kRecords).string());
}

bool is_numbered(const fs::path& path, std::string_view extension) {
  return path.extension() == extension &&
         path.stem().string().find_first_not_of("0123456789") == std::string::npos;
}

bool is_named_by_sweep(const fs::path& file) {
  return file.filename() == kRecords || is_numbered(file, ".vtp");
}

/// Whether it is a batch that a sweep was writing when it was stopped.
bool is_unfinished(const fs::path& batch) {
  return is_numbered(batch, kUnfinished) && fs::is_directory(batch) &&
         std::all_of(fs::directory_iterator(batch), {},
                     [](const auto& file) { return is_named_by_sweep(file.path()); });
}

enum class BatchState : std::uint8_t {
  whole,
  incomplete,  ///< Files are missing or, as after a power cut, empty.
  changed,     ///< It holds something that the sweep did not write.
};

BatchState state_of(const fs::path& batch) {
  std::map<fs::path, std::string> checksums;
  try {
    const Node records = records_in(batch);
    checksums[kRecords] = checksum_of_text(records_text(records));
    for (const Node& record : records.items()) {
      if (const std::string& checksum = record.at("surface").text(); !checksum.empty())
        checksums[surface_name(record.at("case").count())] = checksum;
    }
  } catch (const InputError&) {
    // Without its records, nothing in the batch is known to be the sweep's.
  }
  if (!fs::is_directory(fs::symlink_status(batch))) return BatchState::changed;
  std::size_t intact = 0;
  for (const auto& file : fs::directory_iterator(batch)) {
    if (is_named_by_sweep(file.path()) && file.is_regular_file() && file.file_size() == 0) continue;
    const auto written = checksums.find(file.path().filename());
    if (written == checksums.end() || written->second != checksum_of(file.path())) return BatchState::changed;
    ++intact;
  }
  return intact > 0 && intact == checksums.size() ? BatchState::whole : BatchState::incomplete;
}

}  // namespace

fs::path SweepStore::folder_of(std::size_t batch) const {
  return folder_ / std::to_string(batch * kBatchSize + 1);
}

std::vector<std::string> SweepStore::clear_damaged_batches() const {
  std::vector<std::string> backups(batches());
  parallel_for(batches(), [&](std::size_t batch) {
    if (!fs::exists(folder_of(batch))) return;
    const BatchState state = state_of(folder_of(batch));
    if (state == BatchState::changed) backups[batch] = move_to_backup(folder_of(batch)).string();
    if (state == BatchState::incomplete) fs::remove_all(folder_of(batch));
  });
  std::erase(backups, "");
  return backups;
}

void SweepStore::retire(const fs::path& folder, OutputChanges& changes) {
  if (!fs::is_directory(fs::symlink_status(folder))) return;
  const std::vector<fs::path> batches(fs::directory_iterator(folder), {});
  if (std::ranges::none_of(batches, [](const fs::path& batch) { return fs::exists(batch / kRecords); }))
    return;
  if (std::ranges::any_of(batches, [&](const fs::path& batch) {
        return !is_unfinished(batch) && state_of(batch) == BatchState::changed;
      }))
    return changes.backups.push_back(move_to_backup(folder).string());
  fs::remove_all(folder);
  changes.removed.push_back(folder.string());
}

void SweepStore::write_batch(std::size_t batch) const {
  const fs::path partial = folder_of(batch) += kUnfinished;
  fs::create_directories(partial);
  Node records = Node::list();
  for (std::size_t index = batch * kBatchSize; index < std::min((batch + 1) * kBatchSize, cases_.size());
       ++index) {
    const SweepTable::Entry outcome = cases_.entry(index);
    if (!outcome.surface.empty()) write_file(partial / surface_name(index + 1), outcome.surface);
    records.push(Node::table({{"case", index + 1},
                              {"rows", outcome.rows},
                              {"surface", outcome.surface.empty() ? "" : checksum_of_text(outcome.surface)},
                              {"error", outcome.failure},
                              {"reserve_factor", outcome.reserve},
                              {"extrapolated", outcome.extrapolated}}));
  }
  write_file(partial / kRecords, records_text(records));
  fs::rename(partial, folder_of(batch));
}

void SweepStore::fill(const Team& team, const Progress& progress) const {
  const std::size_t share = (batches() + team.size - 1 - team.rank) / team.size;
  StepCounter steps(progress, "Batches of the sweep", share);
  parallel_for(share, [&](std::size_t turn) {
    if (const std::size_t batch = turn * team.size + team.rank; !fs::exists(folder_of(batch)))
      write_batch(batch);
    steps.advance();
  });
}

SweepStore::Tally SweepStore::gather(PendingFile& table, PendingFile& collection) const {
  Tally tally;
  table.append(cases_.header());
  collection.append(
      fmt::format("<!-- Written by {} -->\n<VTKFile type=\"Collection\" version=\"0.1\">\n<Collection>\n",
                  program_signature()));
  for (std::size_t batch = 0; batch < batches(); ++batch) {
    if (!fs::exists(folder_of(batch)))
      throw std::runtime_error(folder_of(batch).string() +
                               " is missing. All processes must share this folder.");
    const Node records = records_in(folder_of(batch));
    std::string rows;
    std::string steps;
    for (const Node& record : records.items()) {
      rows += record.at("rows").text();
      if (!record.at("surface").text().empty()) {
        steps += fmt::format(
            "<DataSet timestep=\"{}\" file=\"{}\"/>\n", record.at("case").count(),
            (folder_.filename() / folder_of(batch).filename() / surface_name(record.at("case").count()))
                .string());
      }
      const auto summary = [&](const char* key) {
        return Node::table({{"case", record.at("case")},
                            {key, record.at(key)},
                            {"extrapolated", record.at("extrapolated")}});
      };
      if (!record.at("error").text().empty() && ++tally.failed == 1) tally.first_failure = summary("error");
      tally.extrapolated += record.at("extrapolated").flag() ? 1 : 0;
      if (record.at("reserve_factor").kind() == Node::Kind::null) continue;
      for (const auto& [extreme, sign] : {std::pair(&tally.strongest, 1), {&tally.weakest, -1}}) {
        if (extreme->kind() == Node::Kind::null ||
            sign * (record.at("reserve_factor").number() - extreme->at("reserve_factor").number()) > 0)
          *extreme = summary("reserve_factor");
      }
    }
    table.append(rows);
    collection.append(steps);
  }
  collection.append("</Collection>\n</VTKFile>\n");
  return tally;
}

}  // namespace beadwise
