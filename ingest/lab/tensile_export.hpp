#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "materials/records/tensile_record.hpp"

namespace beadwise {

/// Reads every curve of a text export, from any machine and in the common languages: a load or a travel is
/// known by its unit, and a strain by its unit and name. `column_units` are for a file without a header, such
/// as
/// {"N", "mm"}. Refuses a file over 256 MiB.
std::vector<TensileRecord> read_tensile_export(const std::filesystem::path& path,
                                               const std::vector<std::string>& column_units = {});

}  // namespace beadwise
