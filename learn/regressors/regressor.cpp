#include "learn/regressors/regressor.hpp"

namespace beadwise {

std::unique_ptr<Regressor> RegressorKind::fit(const RowMatrix& inputs, std::span<const double> target,
                                              const Tuning& tuning, std::uint64_t seed) const {
  std::unique_ptr<Regressor> result;
  fit_all(inputs, as_column(target), {&tuning, 1}, seed,
          [&](std::size_t, std::size_t, std::unique_ptr<Regressor> fitted) { result = std::move(fitted); });
  return result;
}

std::vector<Tuning> grid_of(std::span<const TuningAxis> axes) {
  std::vector<Tuning> grid(1);
  for (const TuningAxis& axis : axes) {
    std::vector<Tuning> finer;
    for (const Tuning& tuning : grid) {
      for (const double value : axis.values) finer.emplace_back(tuning)[axis.name] = value;
    }
    grid = std::move(finer);
  }
  return grid;
}

const std::vector<RegressorKind>& regressor_kinds() {
  static const std::vector<RegressorKind> kinds{response_surface_kind(), neighbours_kind(),      tree_kind(),
                                                forest_kind(),           kernel_ridge_kind(),    svr_kind(),
                                                network_kind(),          gaussian_process_kind()};
  return kinds;
}

}  // namespace beadwise
