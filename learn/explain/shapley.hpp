#pragma once

#include <cstdint>
#include <functional>

#include "core/progress.hpp"
#include "learn/regressors/regressor.hpp"

/// Shapley values of any function. An input that is left out takes the values of each background row in turn,
/// so a row's values add up to its output minus the background's mean output.
namespace beadwise {

/// A row of outputs for each row of inputs. It must be safe to call from several threads.
using BatchFunction = std::function<Rows(const Rows& inputs)>;

/// For one output: a row for each explained row, with a column for each input.
struct Attribution {
  double baseline = 0;
  Rows values;
  Rows standard_errors;  ///< Zero where the values are exact.
};

inline constexpr std::size_t kMostExactInputs = 10;

struct ShapleyOptions {
  /// Random orders of the inputs, each also run backward. With 0, the values are exact for up to
  /// `kMostExactInputs` inputs, and from 200 orders beyond.
  std::size_t orders = 0;
  std::uint64_t seed = 0;
  Progress progress;
};

std::vector<Attribution> shapley_values(const BatchFunction& function, const Rows& inputs,
                                        const Rows& background, ShapleyOptions options = {});
Attribution shapley_values(const Regressor& regressor, const Rows& inputs, const Rows& background,
                           const ShapleyOptions& options = {});

}  // namespace beadwise
