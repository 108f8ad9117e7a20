#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "learn/regressors/rows.hpp"

namespace beadwise {

/// A fitted function of the inputs. Const calls are safe from any thread.
class Regressor {
 public:
  virtual ~Regressor() = default;

  [[nodiscard]] virtual std::vector<double> predict(const Rows& inputs) const = 0;
  [[nodiscard]] virtual Node to_node() const = 0;

  /// For Shapley values: for each row, and each subset of the inputs as a bit mask, the mean prediction when
  /// the other inputs take the background's values. Empty unless the regressor has a shortcut to it.
  [[nodiscard]] virtual Rows quick_coalition_means(const Rows& /*inputs*/, const Rows& /*background*/) const {
    return Rows();
  }
};

/// Hyperparameters by name.
using Tuning = std::map<std::string, double>;

struct TuningAxis {
  std::string name;
  std::vector<double> values;  ///< Those that a search tries.
  Range possible;
};

/// A kind of regressor. Inputs arrive scaled.
struct RegressorKind {
  /// Takes the index of a tuning, that of a target, and the fit.
  using Receiver = std::function<void(std::size_t tuning, std::size_t target, std::unique_ptr<Regressor>)>;

  std::string_view name;
  std::vector<TuningAxis> axes;
  bool depends_on_scaler;
  std::size_t most_rows;  ///< Beyond this it is fitted to an even sample.
  /// Fits every target at every tuning, sharing what work it can. `targets` has a row for each target.
  void (*fit_all)(const Rows& inputs, const Rows& targets, std::span<const Tuning> tunings,
                  std::uint64_t seed, const Receiver& receive);
  std::unique_ptr<Regressor> (*load)(const Node& table, std::size_t width);

  [[nodiscard]] std::unique_ptr<Regressor> fit(const Rows& inputs, std::span<const double> target,
                                               const Tuning& tuning, std::uint64_t seed = 0) const;
};

/// `fit_all` for a regressor whose fits share nothing.
template <auto FitOne>
void fit_each(const Rows& inputs, const Rows& targets, std::span<const Tuning> tunings, std::uint64_t seed,
              const RegressorKind::Receiver& receive) {
  for (std::size_t tuning = 0; tuning < tunings.size(); ++tuning) {
    for (std::size_t target = 0; target < targets.size(); ++target)
      receive(tuning, target, FitOne(inputs, targets[target], tunings[tuning], seed));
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
