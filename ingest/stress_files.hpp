#pragma once

#include "ingest/fea/results.hpp"
#include "ingest/tables/stress_table.hpp"

namespace beadwise {

// Stresses alone, from tables and from results on a mesh alike.

/// The frame of a table: that of its headers, unless the options say otherwise.
Frame frame_of(const StressTable& table, const ResultOptions& options);

/// Passes on the stresses of the files a part at a time. Refuses those that cannot be had in the wanted
/// frame.
void read_stresses(std::span<const std::filesystem::path> paths, const ResultOptions& options,
                   const TableOptions& table_options, const StressSink& sink, std::vector<Finding>& findings);
/// The same at once. Refuses stresses that are all zero.
std::vector<Stress> read_stresses(std::span<const std::filesystem::path> paths, const ResultOptions& options,
                                  const TableOptions& table_options, std::vector<Finding>& findings);

}  // namespace beadwise
