#pragma once

#include "cases/reports/exhibits.hpp"
#include "cases/reports/report.hpp"
#include "envelope/check/assessment.hpp"

namespace beadwise {

/// What a check was of, in the words of its report.
struct CheckSubject {
  std::string axes;  ///< A sentence on the frame and unit that were used.
  std::string noun;  ///< "element", "line".
  std::vector<std::string> case_names;
  std::function<Label(std::size_t place)> label;
  std::function<Vector3(std::size_t place)> position;  ///< Empty for a table.
  const FieldCheck* field = nullptr;                   ///< Null for a table.
  std::vector<double> loads;  ///< Of each load case, in N; empty or missing where not known.
  std::string length_unit = "in the mesh's unit";
};

/// The subject of a check of a mesh. The field must outlive it.
CheckSubject subject_of(const FieldCheck& field, std::string axes);

/// Its exit status is 1 if the assessment falls short of a required reserve factor.
Report check_report(const Card& card, const CheckSubject& subject, const Assessment& assessment);

/// Leaves the worst places for the HTML report.
void exhibit_places(const CheckSubject& subject, const Assessment& assessment, Exhibits& exhibits);

}  // namespace beadwise
