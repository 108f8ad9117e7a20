#include "learn/statistics/coupon_statistics.hpp"

#include "core/numeric/statistics.hpp"
#include "learn/model/coupon_groups.hpp"
#include "learn/regressors/response_surface.hpp"

namespace beadwise {
namespace {

std::vector<double> in_customary_unit(std::vector<double> values, Response response) {
  for (double& value : values) value = customary(value, describe(response).dimension);
  return values;
}

}  // namespace

Correlations correlations_of(const Model& model, std::span<const Coupon> coupons,
                             std::span<const Response> responses) {
  std::vector<Operation> operations;
  operations.reserve(coupons.size());
  for (const Coupon& coupon : coupons) operations.push_back(model.operate(coupon.setting));
  Correlations result{Factors::varied_in(model.space.factors(), operations, model.temperatures.is_factor)};
  const Eigen::Index factors = std::ssize(result.factors.list);
  const Eigen::Index count = factors + std::ssize(responses);
  result.values.resize(std::ssize(coupons), count);
  result.values.leftCols(factors) = result.factors.rows(operations);
  for (Eigen::Index k = 0; k < std::ssize(responses); ++k) {
    std::vector<double> values;
    values.reserve(coupons.size());
    for (const Coupon& coupon : coupons) values.push_back(measured(coupon, responses[k], model.physics));
    result.values.col(factors + k) = as_column(in_customary_unit(values, responses[k]));
  }
  result.pearson = Eigen::MatrixXd::NullaryExpr(count, count, [&](Eigen::Index i, Eigen::Index j) {
    return pearson(as_span(result.values.col(i)), as_span(result.values.col(j)));
  });
  return result;
}

AnovaByAngle anova_by_angle(const RegressionData& data, Response response) {
  // Measured temperatures wander around their set points, so they are rounded to levels this many kelvins
  // apart. The step is chosen to exceed that wander.
  constexpr double kTemperatureLevel = 5;
  AnovaByAngle result{data.factors};
  std::erase_if(result.factors.list, [](const Factor* factor) {
    return !factor->chosen || factor->dimension == Dimension::angle;
  });
  if (result.factors.list.empty()) return result;
  RowMatrix settings = result.factors.rows(data.operations);
  for (Eigen::Index k = 0; k < settings.cols(); ++k) {
    if (result.factors.list[k]->dimension != Dimension::temperature) continue;
    for (double& temperature : settings.col(k)) temperature = std::round(temperature / kTemperatureLevel);
  }
  std::map<double, Indices> rows_by_angle;
  for (std::size_t i = 0; i < data.operations.size(); ++i)
    rows_by_angle[std::round(data.operations[i].setting.angle / kDegree)].push_back(i);
  if (rows_by_angle.size() > kMostAnovaLevels) return result;
  const std::vector<double> values = in_customary_unit(data.measured, response);
  for (const auto& [angle, rows] : rows_by_angle)
    result.analyses[angle] = factorial_anova(settings(rows, Eigen::all), select(values, rows));
  return result;
}

QuadraticSurface quadratic_surface(const RegressionData& data, Response response) {
  const std::vector<double> values = in_customary_unit(data.measured, response);
  const std::vector<Indices> terms = quadratic_terms(data.inputs.cols());
  QuadraticSurface surface{terms, LinearFit(design_matrix(data.inputs, terms), values)};
  const LinearFit& fit = surface.fit;
  const auto count = static_cast<double>(values.size());
  const double variance = std::pow(standard_deviation(values), 2);
  constexpr double kRounding = 1e-20;  // A smaller variance, relative to the squared mean, is rounding error.
  if (values.size() <= fit.rank || !(variance > kRounding * std::pow(mean(values), 2))) return surface;
  surface.r_squared = 1 - fit.squares / variance / (count - 1);
  surface.adjusted_r_squared = 1 - fit.squares / variance / (count - static_cast<double>(fit.rank));
  surface.predicted_r_squared = 1 - fit.held_out_squares / variance / (count - 1);
  return surface;
}

}  // namespace beadwise
