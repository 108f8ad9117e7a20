#pragma once

#include <array>

#include "learn/regressors/regressor.hpp"

namespace beadwise {

/// One branch of the study's network: dense, dropout, dense, output, with ReLU. Its three branches share no
/// weight, so each output is trained by itself, by Adam on the squared error in batches of 20.
///
/// The tuning has `units`, `rate`, `dropout`, `epochs` and `patience`. Unless `patience` is 0, a fifth of the
/// distinct rows is held back, and training returns to its best epoch once that many have brought no gain.
/// `losses`, if given, receives the training and the held-back mean squared error of each epoch.
std::unique_ptr<Regressor> train_network(const Rows& inputs, std::span<const double> target,
                                         const Tuning& tuning, std::uint64_t seed,
                                         std::vector<std::array<double, 2>>* losses = nullptr);

}  // namespace beadwise
