#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "learn/regressors/distinct_rows.hpp"

namespace beadwise {

/// A fitted function of the inputs. Const calls are safe from any thread.
class Regressor {
 public:
  virtual ~Regressor() = default;

  /// A prediction for each row of `inputs`, whose columns must be those that it was fitted to.
  [[nodiscard]] virtual std::vector<double> predict(const RowMatrix& inputs) const = 0;
  /// The fit as a model file stores it.
  [[nodiscard]] virtual Node to_node() const = 0;
};

/// Hyperparameters by name.
using Tuning = std::map<std::string, double>;

/// One hyperparameter of a grid search.
struct TuningAxis {
  std::string name;
  std::vector<double> values;  ///< The values that a search tries by default.
  Range possible;              ///< The values that a user may ask for.
};

/// A regression method. It expects inputs that are already scaled; `Pipeline` does that.
struct RegressorKind {
  /// Is called with each finished fit, and the indices of its tuning and its target.
  using Receiver = std::function<void(std::size_t tuning, std::size_t target, std::unique_ptr<Regressor>)>;

  std::string_view name;
  std::vector<TuningAxis> axes;
  bool depends_on_scaler;  ///< Whether a search should try each `Scaling`, and not only the standard one.
  /// Callers fit a larger table by an even sample of this many rows. Each limit is a chosen bound on the
  /// cost.
  std::size_t most_rows;
  /// Fits every target at every tuning, sharing what work it can. `targets` has a row for each row of
  /// `inputs`, and a column for each target.
  void (*fit_all)(const RowMatrix& inputs, const Eigen::MatrixXd& targets, std::span<const Tuning> tunings,
                  std::uint64_t seed, const Receiver& receive);
  /// Reads what `Regressor::to_node` wrote, for `width` inputs.
  std::unique_ptr<Regressor> (*load)(const Node& table, std::size_t width);

  /// Fits one target at one tuning, which must have a value for each axis.
  [[nodiscard]] std::unique_ptr<Regressor> fit(const RowMatrix& inputs, std::span<const double> target,
                                               const Tuning& tuning, std::uint64_t seed = 0) const;
};

/// `fit_all` for a regressor whose fits share nothing.
template <auto FitOne>
void fit_each(const RowMatrix& inputs, const Eigen::MatrixXd& targets, std::span<const Tuning> tunings,
              std::uint64_t seed, const RegressorKind::Receiver& receive) {
  for (std::size_t tuning = 0; tuning < tunings.size(); ++tuning) {
    for (Eigen::Index target = 0; target < targets.cols(); ++target)
      receive(tuning, target, FitOne(inputs, as_span(targets.col(target)), tunings[tuning], seed));
  }
}

/// Every combination of the axes' values, with the last axis changing fastest.
std::vector<Tuning> grid_of(std::span<const TuningAxis> axes);

const std::vector<RegressorKind>& regressor_kinds();

RegressorKind response_surface_kind();
RegressorKind neighbours_kind();
RegressorKind tree_kind();
RegressorKind forest_kind();
RegressorKind kernel_ridge_kind();
RegressorKind svr_kind();
RegressorKind network_kind();
RegressorKind gaussian_process_kind();

}  // namespace beadwise
