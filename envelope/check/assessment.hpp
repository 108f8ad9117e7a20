#pragma once

#include "envelope/check/field_check.hpp"
#include "envelope/check/outcome.hpp"

namespace beadwise {

/// The worst places of a check, and how many fail.
class CheckTally {
 public:
  static constexpr std::size_t kMostListed = 10;

  void add(const PlaceVerdict& result, std::size_t place, bool in_every_case = true);
  /// `other` must hold later places.
  void merge(const CheckTally& other);

  /// Worst first; of equals, the earlier.
  std::vector<LocatedVerdict> worst;
  bool lists_each_index_once = false;  ///< For elements, which share the stress of a node.
  std::size_t checked = 0;
  std::size_t unchecked = 0;  ///< Places without a stress in some or all load cases.
  std::size_t failing = 0;

 private:
  void consider(const LocatedVerdict& entry);
};

/// Whether a part passes: its worst places, what went unchecked, and the outcome of both.
struct Assessment {
  CheckTally tally;
  Outcome outcome;
  Buckling buckling;
  std::vector<Finding> findings;
  double mesh_error = kMissing;   ///< As `FieldCheck::mesh_error`; missing for stresses without a mesh.
  double min_reserve = kMissing;  ///< The reserve factor that was required, if any.

  [[nodiscard]] const Verdict& worst() const { return tally.worst.at(0).result.verdict; }
  /// True if a reserve factor was required and is not assured everywhere. A gap in the check counts as
  /// falling short.
  [[nodiscard]] bool falls_short() const { return is_known(min_reserve) && !outcome.meets(min_reserve); }
};

/// For stresses without a mesh. The tally must hold at least one place.
Assessment assess(CheckTally tally, std::vector<Finding> findings, double min_reserve = kMissing);
/// Refuses a field in which no place could be checked. `source` names its results in that error.
Assessment assess(const FieldCheck& field, Buckling buckling, std::vector<Finding> findings,
                  double min_reserve, const std::string& source);

}  // namespace beadwise
