#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "materials/records/tensile_record.hpp"

namespace beadwise {

/// Reads every curve in a tensile machine's text export, in any of the common languages. A load or a travel
/// is recognised by its unit, and a strain by its unit and name. `column_units`, such as {"N", "mm"}, are for
/// a file without a header. Refuses a file over 256 MiB.
std::vector<TensileRecord> read_tensile_export(const std::filesystem::path& path,
                                               const std::vector<std::string>& column_units = {});

}  // namespace beadwise
