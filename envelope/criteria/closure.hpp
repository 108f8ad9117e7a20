#pragma once

#include <optional>

#include "envelope/criteria/strength_tensor.hpp"

namespace beadwise {

/// A unit stress along which the criterion never fails or has no real value; empty if its surface is closed.
/// The test is exact. A positive definite quadratic form is not enough, as the linear terms can cancel it.
std::optional<Stress> open_direction(const StrengthTensor& tensor);

}  // namespace beadwise
