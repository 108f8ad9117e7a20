#include "cases/sweep_store.hpp"

#include <fmt/core.h>

#include <fstream>
#include <system_error>

#include "core/json_text.hpp"
#include "core/parallel.hpp"
#include "core/version.hpp"

namespace beadwise {
namespace {

namespace fs = std::filesystem;

void write_file(const fs::path& path, std::string_view content) {
  std::ofstream file(path, std::ios::binary);
  file.write(content.data(), std::ssize(content));
  file.close();
  if (!file) throw std::system_error(errno, std::generic_category(), "cannot write " + path.string());
}

std::string surface_name(std::size_t number) { return fmt::format("{}.vtp", number); }

}  // namespace

fs::path SweepStore::folder_of(std::size_t batch) const {
  return folder_ / std::to_string(batch * kBatch + 1);
}

Node SweepStore::records_of(std::size_t batch) const {
  const fs::path path = folder_of(batch) / "cases.json";
  std::string text;
  std::getline(std::ifstream(path), text);
  return parse_json(text, path.string());
}

bool SweepStore::has(std::size_t batch) const {
  // A user may have deleted files, and a power cut can leave them without their content.
  const auto is_whole = [&](const Node& record) {
    std::error_code error;
    return !record.at("surface").flag() ||
           (fs::file_size(folder_of(batch) / surface_name(record.at("case").count()), error) > 0 && !error);
  };
  try {
    return fs::exists(folder_of(batch)) && std::ranges::all_of(records_of(batch).items(), is_whole);
  } catch (const InputError&) {
    return false;
  }
}

void SweepStore::work_out(std::size_t batch) const {
  const fs::path partial = folder_of(batch) += ".partial";
  fs::create_directories(partial);
  Node records = Node::list();
  for (std::size_t index = batch * kBatch; index < std::min((batch + 1) * kBatch, cases_.size()); ++index) {
    const SweepCases::Outcome outcome = cases_.run(index);
    if (!outcome.surface.empty()) write_file(partial / surface_name(index + 1), outcome.surface);
    records.push(Node::table({{"case", index + 1},
                              {"rows", outcome.rows},
                              {"surface", !outcome.surface.empty()},
                              {"error", outcome.failure},
                              {"reserve_factor", outcome.reserve},
                              {"extrapolated", outcome.extrapolated}}));
  }
  write_file(partial / "cases.json", to_json_line(records));
  fs::remove_all(folder_of(batch));
  fs::rename(partial, folder_of(batch));
}

void SweepStore::fill(const Team& team, const std::function<void()>& advance) const {
  parallel_for((batches() + team.size - 1 - team.rank) / team.size, [&](std::size_t own) {
    if (const std::size_t batch = own * team.size + team.rank; !has(batch)) work_out(batch);
    advance();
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
    const Node records = records_of(batch);
    std::string rows;
    std::string steps;
    for (const Node& record : records.items()) {
      rows += record.at("rows").text();
      if (record.at("surface").flag()) {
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
