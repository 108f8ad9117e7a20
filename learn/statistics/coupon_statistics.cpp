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
  Correlations result{Factors::varied_in(model.space.factors(), operations, model.temperatures.is_factor),
                      Rows()};
  result.values = result.factors.rows(operations).transposed();
  for (const Response response : responses) {
    std::vector<double> values;
    values.reserve(coupons.size());
    for (const Coupon& coupon : coupons) values.push_back(measured(coupon, response, model.physics));
    result.values.push(in_customary_unit(values, response));
  }
  const auto count = static_cast<Eigen::Index>(result.values.size());
  result.pearson = Eigen::MatrixXd::NullaryExpr(count, count, [&](Eigen::Index i, Eigen::Index j) {
    return pearson(result.values[i], result.values[j]);
  });
  return result;
}

AnovaByAngle anova_by_angle(const RegressionData& data, Response response) {
  // Measured temperatures wander around their set points, so those within this many kelvins are one level.
  constexpr double kTemperatureLevel = 5;
  AnovaByAngle result{data.factors};
  std::erase_if(result.factors.list, [](const Factor* factor) {
    return !factor->chosen || factor->dimension == Dimension::angle;
  });
  if (result.factors.list.empty()) return result;
  Rows settings = result.factors.rows(data.operations);
  for (std::size_t k = 0; k < result.factors.list.size(); ++k) {
    if (result.factors.list[k]->dimension != Dimension::temperature) continue;
    for (std::size_t row = 0; row < settings.size(); ++row)
      settings[row][k] = std::round(settings[row][k] / kTemperatureLevel);
  }
  std::map<double, Indices> rows_by_angle;
  for (std::size_t i = 0; i < settings.size(); ++i)
    rows_by_angle[std::round(data.operations[i].setting.angle / kDegree)].push_back(i);
  if (rows_by_angle.size() > kMostAnovaLevels) return result;
  const std::vector<double> values = in_customary_unit(data.measured, response);
  for (const auto& [angle, rows] : rows_by_angle)
    result.analyses[angle] = factorial_anova(select(settings, rows), select(values, rows));
  return result;
}

QuadraticSurface quadratic_surface(const RegressionData& data, Response response) {
  const std::vector<double> values = in_customary_unit(data.measured, response);
  const std::vector<Indices> terms = quadratic_terms(data.inputs.width());
  QuadraticSurface surface{terms, LinearFit(term_columns(data.inputs, terms), values)};
  const LinearFit& fit = surface.fit;
  const auto count = static_cast<double>(values.size());
  const double variance = std::pow(standard_deviation(values), 2);
  if (values.size() <= fit.rank || !(variance > 1e-20 * std::pow(mean(values), 2))) return surface;
  surface.r_squared = 1 - fit.squares / variance / (count - 1);
  surface.adjusted_r_squared = 1 - fit.squares / variance / (count - static_cast<double>(fit.rank));
  surface.predicted_r_squared = 1 - fit.held_out_squares / variance / (count - 1);
  return surface;
}

}  // namespace beadwise
