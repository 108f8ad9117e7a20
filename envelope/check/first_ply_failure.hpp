#pragma once

#include "envelope/criteria/criterion.hpp"
#include "mechanics/laminate.hpp"

namespace beadwise {

struct PlyFailure {
  std::size_t ply = 0;  ///< The index of the ply. Of plies that fail together, it is the first.
  Verdict verdict;      ///< Its reserve factor is the multiple of the stress at which the ply fails.
};

/// The ply that fails first under a stress in the laminate's axes.
PlyFailure first_ply_failure(const Criterion& criterion, const Laminate& laminate, const Stress& stress);

}  // namespace beadwise
