#pragma once

#include "ingest/fea/results.hpp"

namespace beadwise {

/// Reads each stress array of a VTK file as a load case. A stress is an array of nine components, an array of
/// six whose components are named or whose order is declared, or six scalar arrays such as Stress_xx.
void read_vtk_results(const std::filesystem::path& path, const ResultOptions& options,
                      const LoadCaseSink& sink, std::vector<Finding>& findings);

}  // namespace beadwise
