#pragma once

#include "ingest/fea/results.hpp"
#include "ingest/tables/stress_table.hpp"

namespace beadwise {

// Reads only the stress tensors, without their locations, from tables or from finite element results.

/// The frame of a table's stresses: `options.frame` if given, or else the frame that its headers imply.
/// Refuses to treat columns such as sxx as material axes.
Frame frame_of(const StressTable& table, const ResultOptions& options);

/// Streams the stresses of the files to `sink` in blocks. Refuses files whose stresses cannot be given in the
/// frame `options.wanted`. `paths` must not be empty, and must be all tables or all mesh results.
void read_stresses(std::span<const std::filesystem::path> paths, const ResultOptions& options,
                   const TableOptions& table_options, const StressSink& sink, std::vector<Finding>& findings);
/// Reads all stresses into memory. Also refuses files whose stresses are all zero.
std::vector<Stress> read_stresses(std::span<const std::filesystem::path> paths, const ResultOptions& options,
                                  const TableOptions& table_options, std::vector<Finding>& findings);

}  // namespace beadwise
