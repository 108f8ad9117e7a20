#include "learn/model/minimize.hpp"

#include <ceres/gradient_problem.h>
#include <ceres/gradient_problem_solver.h>

#include <cmath>

namespace beadwise {
namespace {

/// Remembers the best point: Ceres discards it if a line search fails at the end.
class Cost final : public ceres::FirstOrderFunction {
 public:
  Cost(const Objective& objective, std::vector<double>& best) : objective_(objective), best_(best) {}

  bool Evaluate(const double* point, double* cost, double* gradient) const override {
    std::vector<double> unused(best_.size());
    *cost = objective_({point, best_.size()}, {gradient != nullptr ? gradient : unused.data(), best_.size()});
    if (!std::isfinite(*cost)) return false;
    if (*cost < lowest_) {
      lowest_ = *cost;
      best_.assign(point, point + best_.size());
    }
    return true;
  }
  [[nodiscard]] int NumParameters() const override { return static_cast<int>(best_.size()); }

 private:
  const Objective& objective_;
  std::vector<double>& best_;
  mutable double lowest_ = HUGE_VAL;
};

}  // namespace

std::vector<double> minimize(const Objective& objective, std::vector<double> start, double tolerance) {
  constexpr int kMostIterations = 200;  // A chosen bound on the time of a fit that does not converge.
  std::vector<double> best = start;
  ceres::GradientProblemSolver::Options options;
  options.line_search_direction_type = ceres::BFGS;
  options.logging_type = ceres::SILENT;
  options.max_num_iterations = kMostIterations;
  options.function_tolerance = tolerance;
  ceres::GradientProblemSolver::Summary summary;
  ceres::Solve(options, ceres::GradientProblem(new Cost(objective, best)), start.data(), &summary);
  return best;
}

}  // namespace beadwise
