#pragma once

#include <array>

#include "core/choice.hpp"
#include "learn/regressors/regressor.hpp"

namespace beadwise {

/// The centre and the spread by which a `Scaler` normalises a column.
enum class Scaling : std::uint8_t {
  standard,  ///< Mean and standard deviation.
  robust,    ///< Median and interquartile range.
};
inline constexpr std::array<Choice<Scaling>, 2> kScalings{
    {{"standard", Scaling::standard}, {"robust", Scaling::robust}}};

/// Maps each column x of a table to (x - centre) / spread.
struct Scaler {
  std::vector<double> centres, spreads;

  Scaler() = default;
  /// Takes the centres and spreads from `rows`. A column without spread is given a spread of 1.
  Scaler(const RowMatrix& rows, Scaling scaling);
  [[nodiscard]] RowMatrix operator()(RowMatrix rows) const;
};

/// One point of a grid search.
struct Candidate {
  const RegressorKind* kind;
  Scaling scaling;
  Tuning tuning;

  /// For example "svr (standard, c 10, gamma 0.1)".
  [[nodiscard]] std::string text() const;
};

/// A regressor that takes unscaled inputs and predicts in the target's unit. Inside, it scales the inputs as
/// its candidate says, and the target to zero mean and unit standard deviation.
class Pipeline final : public Regressor {
 public:
  /// Fits the candidate, to an even sample of the rows if there are more than its kind's `most_rows`.
  Pipeline(Candidate candidate, const RowMatrix& inputs, const std::vector<double>& target,
           std::uint64_t seed);
  /// Reads what `to_node` wrote, for `width` inputs.
  Pipeline(const Node& table, std::size_t width);

  [[nodiscard]] std::vector<double> predict(const RowMatrix& inputs) const override;
  [[nodiscard]] Node to_node() const override;
  [[nodiscard]] const Candidate& candidate() const { return candidate_; }

 private:
  Candidate candidate_;
  Scaler input_scaler_, target_scaler_;
  std::shared_ptr<const Regressor> regressor_;
};

/// Deals the groups at random into `folds` folds, numbered from 0. Takes each row's group, and returns its
/// fold.
Indices grouped_folds(const Indices& groups, std::size_t folds, std::uint64_t seed);

/// The cross-validated mean squared error, with a row for each candidate and a column for each column of
/// `targets`. `folds` gives each row's fold; with only one fold, every error is missing. The inputs are
/// scaled within each fold, and the targets are not scaled. Consecutive candidates of one kind and scaling
/// share work.
Eigen::MatrixXd cross_validate(std::span<const Candidate> candidates, const RowMatrix& inputs,
                               const Eigen::MatrixXd& targets, const Indices& folds, std::uint64_t seed);

}  // namespace beadwise
