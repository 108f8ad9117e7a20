#pragma once

#include <array>

#include "core/choice.hpp"
#include "learn/regressors/regressor.hpp"

namespace beadwise {

enum class Scaling : std::uint8_t {
  standard,  ///< Mean and standard deviation.
  robust,    ///< Median and interquartile range.
};
inline constexpr std::array<Choice<Scaling>, 2> kScalings{
    {{"standard", Scaling::standard}, {"robust", Scaling::robust}}};

struct Scaler {
  std::vector<double> centres, spreads;

  Scaler() = default;
  /// A column without spread keeps its size.
  Scaler(const Rows& rows, Scaling scaling);
  [[nodiscard]] Rows operator()(Rows rows) const;
};

/// One point of a grid search.
struct Candidate {
  const RegressorKind* kind;
  Scaling scaling;
  Tuning tuning;

  /// "svr (standard, c 10, gamma 0.1)".
  [[nodiscard]] std::string text() const;
};

/// A regressor with its scaling of the inputs, and of the target to zero mean and unit deviation.
class Pipeline final : public Regressor {
 public:
  Pipeline(Candidate candidate, const Rows& inputs, const std::vector<double>& target, std::uint64_t seed);
  Pipeline(const Node& table, std::size_t width);

  [[nodiscard]] std::vector<double> predict(const Rows& inputs) const override;
  [[nodiscard]] Node to_node() const override;
  [[nodiscard]] Rows quick_coalition_means(const Rows& inputs, const Rows& background) const override;
  [[nodiscard]] const Candidate& candidate() const { return candidate_; }

 private:
  Candidate candidate_;
  Scaler input_scaler_, target_scaler_;
  std::shared_ptr<const Regressor> regressor_;
};

/// A column of values as `Rows`.
Rows as_column(std::span<const double> values);

/// The fold of each row, from 0. Rows of one group share a fold.
Indices grouped_folds(const Indices& groups, std::size_t folds, std::uint64_t seed);

/// The cross-validated mean squared error of each candidate (by rows) for each target. Scalers are fitted
/// within the folds. Neighbouring candidates of one kind and scaling share their work. With one fold, errors
/// are missing.
Rows cross_validate(std::span<const Candidate> candidates, const Rows& inputs, const Rows& targets,
                    const Indices& folds, std::uint64_t seed);

}  // namespace beadwise
