#pragma once

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

namespace beadwise {

/// The buckling factors of a part, from linear eigenvalue analysis: the multiple of each load case at which a
/// perfect part buckles. A real part buckles earlier.
struct Buckling {
  struct Case {
    std::string name;
    double factor;  ///< Infinite if no multiple of the load buckles the part.
  };

  std::vector<Case> cases;     ///< The load cases whose buckling was checked.
  double overestimate = 1;     ///< How many times too high the factors may be, because the elements lock.
  double allowable_share = 1;  ///< The factors are for the mean stiffness. This is the allowable one over it.

  /// Adds the load cases of another deck, with `prefix` before their names.
  void add(const Buckling& other, const std::string& prefix) {
    for (const auto& [name, factor] : other.cases) cases.push_back({prefix + name, factor});
    overestimate = std::max(overestimate, other.overestimate);
  }

  /// The load case of this name, or null if its buckling was not checked.
  [[nodiscard]] const Case* find(const std::string& name) const {
    const auto found = std::ranges::find(cases, name, &Case::name);
    return found == cases.end() ? nullptr : &*found;
  }

  /// The load case with the lowest factor. If none was checked, a nameless case with an infinite factor.
  [[nodiscard]] Case lowest() const {
    Case result{"", HUGE_VAL};
    for (const Case& checked : cases) result = checked.factor < result.factor ? checked : result;
    return result;
  }
};

}  // namespace beadwise
