#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "core/numeric/matrix.hpp"
#include "core/progress.hpp"

/// Shapley values of any function. An input that is left out takes the values of each background row in turn,
/// so a row's values add up to its output minus the background's mean output.
namespace beadwise {

/// Returns a row of outputs for each row of inputs. It must be safe to call from several threads.
using BatchFunction = std::function<RowMatrix(const RowMatrix& inputs)>;

/// The Shapley values of one output. The matrices have a row for each explained row, and a column for each
/// input.
struct Attribution {
  double baseline = 0;  ///< The mean output over the background.
  RowMatrix values;
  RowMatrix standard_errors;  ///< Zero where the values are exact.
};

/// Exact values take 2^inputs evaluations for each background row. Both numbers are chosen to bound the time.
inline constexpr std::size_t kMostExactInputs = 10;
inline constexpr std::size_t kDefaultOrders = 200;

struct ShapleyOptions {
  /// The number of random orders of the inputs to sample, each of which is also run backward. With 0, the
  /// values are exact for up to `kMostExactInputs` inputs, and sampled from `kDefaultOrders` orders for more.
  std::size_t orders = 0;
  std::uint64_t seed = 0;
  Progress progress;
};

/// Explains each row of `inputs`, and returns an attribution for each output of the function. `background`
/// must have the same columns, and at least one row.
std::vector<Attribution> shapley_values(const BatchFunction& function, const RowMatrix& inputs,
                                        const RowMatrix& background, ShapleyOptions options = {});

}  // namespace beadwise
