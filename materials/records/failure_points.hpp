#pragma once

#include <string>
#include <vector>

#include "core/error.hpp"
#include "mechanics/stress.hpp"

namespace beadwise {

/// Stress states at which specimens broke, in material axes.
struct FailurePoints {
  std::string source;
  std::vector<Stress> stresses;
  std::vector<std::size_t> lines;  ///< The line of each stress in the source file.
  std::vector<Finding> findings;
};

}  // namespace beadwise
