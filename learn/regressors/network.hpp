#pragma once

#include <array>

#include "learn/regressors/regressor.hpp"

namespace beadwise {

/// Trains a neural network with one output: the layers dense, dropout, dense and output, with ReLU, by Adam
/// on the squared error in batches of 20. This is one branch of the published study's network, whose three
/// branches share no weight.
///
/// `tuning` must have `units`, `rate`, `dropout`, `epochs` and `patience`. Unless `patience` is 0, a fifth of
/// the distinct rows is held back; training stops after `patience` epochs without a gain on them, and the
/// network of the best epoch is returned. `losses`, if given, receives each epoch's mean squared error on the
/// training rows and on the held-back rows.
std::unique_ptr<Regressor> train_network(const RowMatrix& inputs, std::span<const double> target,
                                         const Tuning& tuning, std::uint64_t seed,
                                         std::vector<std::array<double, 2>>* losses = nullptr);

}  // namespace beadwise
