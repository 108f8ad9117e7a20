#include "cases/workflows/tensile.hpp"

#include <fmt/core.h>

namespace beadwise {

std::vector<TensileRecord> specimens_of(std::vector<TensileRecord> records, const TensileOptions& options) {
  for (const auto& [name, size] : {std::pair("area", options.area),
                                   {"grip_distance", options.grip_distance},
                                   {"gauge_length", options.gauge_length}}) {
    if (size <= 0) throw ParameterError(name, "is not positive", "Correct it");
  }
  std::vector<TensileRecord> specimens;
  for (TensileRecord& record : records)
    std::ranges::move(separate_pulls(std::move(record)), std::back_inserter(specimens));
  for (TensileRecord& specimen : specimens) {
    specimen.set_section(options.area);
    if (is_known(options.gauge_length)) specimen.gauge_length = options.gauge_length;
    if (is_known(options.grip_distance)) specimen.grip_distance = options.grip_distance;
  }
  return specimens;
}

TensileResult analyse_specimen(const TensileRecord& specimen, const TensileOptions& options) {
  TensileResult result = analyse_tensile(specimen, options.modulus);
  for (const Finding& finding : specimen.findings)
    result.notes.push_back(finding.where.line > 0
                               ? fmt::format("line {}: {}", finding.where.line, finding.message)
                               : finding.message);
  return result;
}

}  // namespace beadwise
