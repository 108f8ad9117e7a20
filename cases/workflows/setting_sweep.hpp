#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "io/node.hpp"
#include "materials/setting.hpp"

namespace beadwise {

/// The values that one setting or factor takes, as a user would type them. "0.1mm..0.3mm:5" is five even
/// steps. Without the count it is a range that is sampled, or else five steps.
struct Levels {
  std::string name;
  std::vector<std::string> values;
  Position where;
};

/// Reads levels from an array, or from text that separates them by commas.
Levels levels_from(const Node& entry, const std::string& name);

/// All combinations of levels, the last varying fastest, times a Latin hypercube over the ranges. Each
/// setting is made when it is asked for.
class SettingSweep {
 public:
  static constexpr std::size_t kMostSettings = 10'000'000;

  explicit SettingSweep(const std::vector<Levels>& levels, std::size_t samples = 0, std::uint64_t seed = 0);

  [[nodiscard]] std::size_t size() const { return size_; }
  /// `base` with the levels of a combination. Its angle is as typed, and not folded into 0 to 90°.
  [[nodiscard]] Setting at(std::size_t index, Setting base) const;

 private:
  struct Axis {
    double Setting::*member;      ///< Null for a further factor.
    std::vector<double> numbers;  ///< The levels of a numeric setting.
    /// The levels of a further factor, each as a setting with only that factor.
    std::vector<Setting> factor_levels;
    bool sampled = false;  ///< `numbers` is a column of the Latin hypercube.

    [[nodiscard]] std::size_t size() const { return numbers.size() + factor_levels.size(); }
  };
  void add(const Levels& levels, std::size_t samples, std::uint64_t seed);

  std::vector<Axis> axes_;
  std::size_t samples_ = 1, size_ = 1;
};

}  // namespace beadwise
