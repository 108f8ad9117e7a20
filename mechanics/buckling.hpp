#pragma once

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

namespace beadwise {

/// The factors on the loads at which a part buckles, by linear eigenvalue analysis.
struct Buckling {
  struct Case {
    std::string name;
    double factor;  ///< Infinite if no multiple of the load buckles the part.
  };

  std::vector<Case> cases;  ///< Those that were checked.
  double overestimate = 1;  ///< How many times too high the factors may be, because the elements lock.

  /// Adds the cases of another deck, with `prefix` before their names.
  void add(const Buckling& other, const std::string& prefix) {
    for (const auto& [name, factor] : other.cases) cases.push_back({prefix + name, factor});
    overestimate = std::max(overestimate, other.overestimate);
  }

  /// Null if the case was not checked.
  [[nodiscard]] const Case* find(const std::string& name) const {
    const auto found = std::ranges::find(cases, name, &Case::name);
    return found == cases.end() ? nullptr : &*found;
  }

  /// One with an infinite factor if none was checked.
  [[nodiscard]] Case lowest() const {
    Case result{"", HUGE_VAL};
    for (const Case& checked : cases) result = checked.factor < result.factor ? checked : result;
    return result;
  }
};

}  // namespace beadwise
