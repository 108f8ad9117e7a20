#pragma once

#include <functional>
#include <string>
#include <vector>

#include "cases/command.hpp"
#include "envelope/buckling.hpp"
#include "envelope/field_check.hpp"

namespace beadwise {

/// The worst places of a check, and how many fail.
class CheckTally {
 public:
  using Entry = LocatedVerdict;
  static constexpr std::size_t kMostListed = 10;

  void add(const PlaceVerdict& result, std::size_t place, bool in_every_case = true);
  /// `other` must hold later places.
  void merge(const CheckTally& other);

  /// Worst first; of equals, the earlier.
  std::vector<Entry> worst;
  bool lists_each_index_once = false;  ///< For elements, which share the stress of a node.
  std::size_t checked = 0;
  std::size_t unchecked = 0;
  std::size_t failing = 0;

 private:
  void consider(const Entry& entry);
};

/// What a check was of.
struct CheckSubject {
  std::string criterion;
  std::string noun;  ///< "element", "line".
  std::string axes;  ///< A sentence on the frame and unit that were used.
  std::vector<std::string> case_names;
  std::function<Label(std::size_t place)> label;
  std::function<Vector3(std::size_t place)> position;  ///< Empty for a table.
  std::vector<Finding> findings;
  std::vector<Verdict>* shown = nullptr;  ///< Receives the worst, if given.
  Buckling buckling;
  std::vector<double> loads;  ///< Of each load case, in N; empty or missing where not known.
  std::string length_unit = "in the mesh's unit";
  const FieldCheck* field = nullptr;  ///< Null for a table.
};

/// Its exit status is 1 if `least_reserve` is given, and the outcome does not meet it.
Report check_report(const Card& card, const CheckSubject& subject, const CheckTally& tally,
                    double least_reserve);

Parameter least_reserve_parameter();
/// Refuses a field in which nothing could be checked.
CheckTally tally_of(const FieldCheck& check, const std::string& source);
/// As `check_report`. The subject's places and load cases are those of the check.
Report field_report(const FieldCheck& check, CheckSubject subject, const CheckTally& tally,
                    double least_reserve);

}  // namespace beadwise
