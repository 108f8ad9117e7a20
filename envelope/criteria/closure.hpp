#pragma once

#include <optional>

#include "envelope/criteria/strength_tensor.hpp"

namespace beadwise {

/// A stress direction along which the criterion never fails or has no real value; empty if its surface is
/// closed. The test is exact: a positive definite quadratic form alone does not close the surface.
std::optional<Stress> open_direction(const StrengthTensor& tensor);

}  // namespace beadwise
