#include "learn/regressors/network.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <random>

#include "core/parallel.hpp"

namespace beadwise {
namespace {

constexpr std::size_t kBatch = 20;
constexpr std::size_t kLanes = 8;  ///< The floats in an AVX2 register.
constexpr std::size_t kMostUnits = 512;
using Lanes = float __attribute__((vector_size(kLanes * sizeof(float))));
using Floats = std::vector<float>;

/// A matrix that may be read as its transpose.
struct Strided {
  const float* values;
  std::size_t row_step, column_step;
};

template <std::size_t Height, std::size_t Vectors>
void multiply_tile(Strided a, const float* b, std::size_t inner, std::size_t width, float* product) {
  std::array<std::array<Lanes, Vectors>, Height> sums{};
  for (std::size_t k = 0; k < inner; ++k) {
#pragma GCC unroll 2
    for (std::size_t v = 0; v < Vectors; ++v) {
      Lanes row;
      std::memcpy(&row, b + k * width + v * kLanes, sizeof row);
#pragma GCC unroll 4
      for (std::size_t i = 0; i < Height; ++i)
        sums[i][v] += a.values[i * a.row_step + k * a.column_step] * row;
    }
  }
#pragma GCC unroll 4
  for (std::size_t i = 0; i < Height; ++i) {
#pragma GCC unroll 2
    for (std::size_t v = 0; v < Vectors; ++v)
      std::memcpy(product + i * width + v * kLanes, &sums[i][v], sizeof(Lanes));
  }
}

/// product = a b, where `a` is `height` by `inner`, and `b` is row-major and `inner` by `width`. `width` must
/// be a multiple of `kLanes`. Eigen is not used because it cannot choose AVX2 at run time.
BEADWISE_VECTORIZED void multiply(Strided a, const float* b, std::size_t height, std::size_t inner,
                                  std::size_t width, float* product) {
  for (std::size_t i = 0; i < height; i += height - i >= 4 ? 4 : 1) {
    const Strided rows{a.values + i * a.row_step, a.row_step, a.column_step};
    for (std::size_t j = 0; j < width;
         j += width - j >= 2 * kLanes && height - i >= 4 ? 2 * kLanes : kLanes) {
      float* tile = product + i * width + j;
      if (height - i < 4) {
        multiply_tile<1, 1>(rows, b + j, inner, width, tile);
      } else if (width - j >= 2 * kLanes) {
        multiply_tile<4, 2>(rows, b + j, inner, width, tile);
      } else {
        multiply_tile<4, 1>(rows, b + j, inner, width, tile);
      }
    }
  }
}

/// The offset of each layer in the flat list of weights. The first layer starts at 0, and its bias is the
/// weight of an extra input that is always 1.
struct Shape {
  std::size_t inputs, units;

  [[nodiscard]] std::size_t second() const { return (inputs + 1) * units; }
  [[nodiscard]] std::size_t second_bias() const { return second() + units * units; }
  [[nodiscard]] std::size_t output() const { return second_bias() + units; }
  [[nodiscard]] std::size_t size() const { return output() + units + 1; }
};

/// The activations of one batch, with a row for each sample. `keep` is the dropout mask on the `first` hidden
/// layer: 0 for a dropped unit, and otherwise one over the chance of being kept.
struct Pass {
  Shape shape;
  Floats inputs = Floats(kBatch * (shape.inputs + 1), 1);
  Floats first = Floats(kBatch * shape.units), second = first, keep = Floats(first.size(), 1);
  std::array<float, kBatch> outputs{};

  BEADWISE_VECTORIZED static void forward(Pass& p, const Floats& weights, const RowMatrix& rows,
                                          std::span<const std::size_t> batch) {
    const auto [width, units] = p.shape;
    for (std::size_t i = 0; i < batch.size(); ++i)
      std::ranges::copy(as_span(rows.row(static_cast<Eigen::Index>(batch[i]))), &p.inputs[i * (width + 1)]);
    multiply({p.inputs.data(), width + 1, 1}, weights.data(), batch.size(), width + 1, units, p.first.data());
#pragma omp simd
    for (std::size_t i = 0; i < p.first.size(); ++i)
      p.first[i] = (p.first[i] > 0 ? p.first[i] : 0) * p.keep[i];
    multiply({p.first.data(), units, 1}, &weights[p.shape.second()], batch.size(), units, units,
             p.second.data());
    const float* bias = &weights[p.shape.second_bias()];
    const float* output = &weights[p.shape.output()];
    for (std::size_t i = 0; i < batch.size(); ++i) {
      float* row = &p.second[i * p.shape.units];
      float sum = weights.back();
#pragma omp simd reduction(+ : sum)
      for (std::size_t j = 0; j < p.shape.units; ++j) {
        const float value = row[j] + bias[j];
        row[j] = value > 0 ? value : 0;
        sum += row[j] * output[j];
      }
      p.outputs[i] = sum;
    }
  }
};

class Network final : public Regressor {
 public:
  Network(Shape shape, Floats weights) : shape_(shape), weights_(std::move(weights)) {}

  [[nodiscard]] std::vector<double> predict(const RowMatrix& inputs) const override {
    const Indices all = even_sample(inputs.rows(), inputs.rows());
    std::vector<double> result;
    Pass pass{shape_};
    for (std::size_t start = 0; start < all.size(); start += kBatch) {
      const auto batch = std::span(all).subspan(start, std::min(kBatch, all.size() - start));
      Pass::forward(pass, weights_, inputs, batch);
      result.insert(result.end(), pass.outputs.begin(),
                    pass.outputs.begin() + static_cast<std::ptrdiff_t>(batch.size()));
    }
    return result;
  }

  [[nodiscard]] Node to_node() const override {
    return Node::table({{"units", shape_.units},
                        {"weights", Node::list(std::vector<double>(weights_.begin(), weights_.end()))}});
  }

 private:
  Shape shape_;
  Floats weights_;
};

class Trainer {
 public:
  Trainer(Shape shape, const Tuning& tuning, std::uint64_t seed)
      : pass_{shape},
        rate_(tuning.at("rate")),
        dropout_(tuning.at("dropout")),
        random_(seed),
        weights_(shape.size()) {
    // Glorot's uniform initialisation, with zero biases.
    const auto fill = [&](std::size_t first, std::size_t from, std::size_t to) {
      const auto limit = static_cast<float>(std::sqrt(6.0 / static_cast<double>(from + to)));
      std::generate_n(&weights_[first], from * to,
                      [&] { return std::uniform_real_distribution(-limit, limit)(random_); });
    };
    fill(0, shape.inputs, shape.units);
    fill(shape.second(), shape.units, shape.units);
    fill(shape.output(), shape.units, 1);
  }

  /// Trains once on each of `rows`, which it shuffles. Returns the mean squared error of the batches, each
  /// taken before its update.
  double epoch(const RowMatrix& inputs, std::span<const double> target, Indices& rows) {
    std::ranges::shuffle(rows, random_);
    double squares = 0;
    for (std::size_t start = 0; start < rows.size(); start += kBatch) {
      const auto batch = std::span(rows).subspan(start, std::min(kBatch, rows.size() - start));
      if (dropout_ > 0) draw_dropout();
      Pass::forward(pass_, weights_, inputs, batch);
      for (std::size_t i = 0; i < batch.size(); ++i) {
        const double error = pass_.outputs[i] - target[batch[i]];
        squares += error * error;
        pass_.outputs[i] = static_cast<float>(error / static_cast<double>(batch.size()));
      }
      backward(*this, batch.size());
      step(*this);
    }
    return squares / static_cast<double>(rows.size());
  }

  [[nodiscard]] Network network() const { return {pass_.shape, weights_}; }
  std::mt19937_64& random() { return random_; }

 private:
  /// Spends one random byte on each unit, so the dropout rate is rounded down to a multiple of 1/256.
  void draw_dropout() {
    const auto threshold = static_cast<std::uint64_t>(256 * dropout_);
    const float kept = 256.0F / static_cast<float>(256 - threshold);
    for (std::size_t i = 0; i < pass_.keep.size(); i += 8) {
      std::uint64_t bytes = random_();
      for (std::size_t k = 0; k < 8; ++k, bytes >>= 8U)
        pass_.keep[i + k] = kept * static_cast<float>((bytes & 0xFFU) >= threshold);
    }
  }

  /// Backpropagates a batch of `count` samples into `gradient_`. On entry the pass's `outputs` hold the
  /// loss's derivative by each output. Its `second` and `first` are overwritten with derivatives.
  BEADWISE_VECTORIZED static void backward(Trainer& t, std::size_t count) {
    Pass& p = t.pass_;
    const std::size_t units = p.shape.units;
    float* bias = &t.gradient_[p.shape.second_bias()];
    float* output = &t.gradient_[p.shape.output()];
    const float* output_weights = &t.weights_[p.shape.output()];
    std::fill(bias, t.gradient_.data() + t.gradient_.size(), 0.0F);
    for (std::size_t i = 0; i < count; ++i) {
      const float error = p.outputs[i];
      float* row = &p.second[i * units];
      t.gradient_.back() += error;
#pragma omp simd
      for (std::size_t j = 0; j < units; ++j) {
        const float passed = error * output_weights[j];
        output[j] += error * row[j];
        row[j] = row[j] > 0 ? passed : 0;
        bias[j] += row[j];
      }
    }
    multiply({p.first.data(), 1, units}, p.second.data(), units, count, units,
             &t.gradient_[p.shape.second()]);
    // The batch is the smaller matrix to transpose, so the derivative is found as its transpose.
    for (std::size_t i = 0; i < count; ++i) {
      for (std::size_t j = 0; j < units; ++j)
        t.second_transposed_[j * kPaddedBatch + i] = p.second[i * units + j];
    }
    multiply({&t.weights_[p.shape.second()], units, 1}, t.second_transposed_.data(), units, units,
             kPaddedBatch, t.first_transposed_.data());
    for (std::size_t i = 0; i < count; ++i) {
      for (std::size_t j = 0; j < units; ++j)
        p.second[i * units + j] = t.first_transposed_[j * kPaddedBatch + i];
    }
#pragma omp simd
    for (std::size_t i = 0; i < count * units; ++i) {
      const float passed = p.second[i] * p.keep[i];
      p.first[i] = p.first[i] > 0 ? passed : 0;
    }
    multiply({p.inputs.data(), 1, p.shape.inputs + 1}, p.first.data(), p.shape.inputs + 1, count, units,
             t.gradient_.data());
  }

  /// One update by Adam, with the decay rates and the epsilon that Kingma and Ba (2015) recommend.
  BEADWISE_VECTORIZED static void step(Trainer& t) {
    ++t.steps_;
    const auto rate = static_cast<float>(t.rate_ * std::sqrt(1 - std::pow(0.999, t.steps_)) /
                                         (1 - std::pow(0.9, t.steps_)));
#pragma omp simd
    for (std::size_t i = 0; i < t.weights_.size(); ++i) {
      // The tiny terms keep the moments of a dead unit from becoming denormal, which is slow.
      t.first_moment_[i] = 0.9F * t.first_moment_[i] + 0.1F * t.gradient_[i] + 1e-20F;
      t.second_moment_[i] = 0.999F * t.second_moment_[i] + 0.001F * t.gradient_[i] * t.gradient_[i] + 1e-30F;
      t.weights_[i] -= rate * t.first_moment_[i] / (std::sqrt(t.second_moment_[i]) + 1e-8F);
    }
  }

  static constexpr std::size_t kPaddedBatch = 24;  ///< `kBatch`, rounded up to a multiple of `kLanes`.
  Pass pass_;
  double rate_, dropout_;
  std::mt19937_64 random_;
  Floats weights_;
  Floats gradient_ = weights_, first_moment_ = weights_, second_moment_ = weights_;
  Floats second_transposed_ = Floats(kPaddedBatch * pass_.shape.units),
         first_transposed_ = second_transposed_;
  double steps_ = 0;
};

std::unique_ptr<Regressor> fit(const RowMatrix& inputs, std::span<const double> target, const Tuning& tuning,
                               std::uint64_t seed) {
  return train_network(inputs, target, tuning, seed);
}

std::unique_ptr<Regressor> load(const Node& table, std::size_t width) {
  const Shape shape{width, table.at("units").count()};
  if (shape.units == 0 || shape.units % kLanes != 0 || shape.units > kMostUnits)
    table.at("units").refuse("is not a possible number of units", "Fit the model again");
  const std::vector<double> weights = table.at("weights").numbers(shape.size());
  return std::make_unique<Network>(shape, Floats(weights.begin(), weights.end()));
}

}  // namespace

std::unique_ptr<Regressor> train_network(const RowMatrix& inputs, std::span<const double> target,
                                         const Tuning& tuning, std::uint64_t seed,
                                         std::vector<std::array<double, 2>>* losses) {
  const auto units = (static_cast<std::size_t>(tuning.at("units")) + kLanes - 1) / kLanes * kLanes;
  Trainer trainer({static_cast<std::size_t>(inputs.cols()), units}, tuning, seed);
  const DistinctRows distinct(inputs);
  Indices draw = even_sample(distinct.counts.size(), distinct.counts.size());
  std::ranges::shuffle(draw, trainer.random());
  Indices training;
  Indices held_back;
  for (std::size_t row = 0; row < target.size(); ++row) {
    (tuning.at("patience") > 0 && draw[distinct.of_row[row]] % 5 == 4 ? held_back : training).push_back(row);
  }
  const RowMatrix held_inputs = inputs(held_back, Eigen::all);
  auto best = std::make_unique<Network>(trainer.network());
  double best_loss = HUGE_VAL;
  for (int epoch = 0, epochs_since_best = 0;
       epoch < tuning.at("epochs") && (held_back.empty() || epochs_since_best < tuning.at("patience"));
       ++epoch) {
    const double training_loss = trainer.epoch(inputs, target, training);
    if (!std::isfinite(training_loss)) break;
    Network network = trainer.network();
    const std::vector<double> predicted = network.predict(held_inputs);
    double loss = 0;
    for (std::size_t i = 0; i < held_back.size(); ++i)
      loss += std::pow(predicted[i] - target[held_back[i]], 2) / static_cast<double>(held_back.size());
    if (losses != nullptr) losses->push_back({training_loss, held_back.empty() ? kMissing : loss});
    ++epochs_since_best;
    if (!(loss <= best_loss)) continue;
    *best = std::move(network);
    best_loss = loss;
    epochs_since_best = 0;
  }
  return best;
}

RegressorKind network_kind() {
  return {"network",
          {{"units", {32, 48, 64, 72}, {1, kMostUnits}},
           {"rate", {1e-4, 1e-3, 1e-2}, {1e-7, 1}},
           {"dropout", {0.5}, {0, 0.95}},
           {"epochs", {30}, {1, 10'000}},
           {"patience", {5}, {0, 10'000}}},
          false,
          20'000,
          fit_each<fit>,
          load};
}

}  // namespace beadwise
