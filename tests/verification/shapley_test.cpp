#include "learn/explain/shapley.hpp"

#include "tests/support/helpers.hpp"

namespace beadwise::testing {
namespace {

RowMatrix random_rows(std::mt19937& random, Eigen::Index count, Eigen::Index width) {
  return RowMatrix::NullaryExpr(count, width, [&] { return normal(random); });
}

TEST(Shapley, ExactValuesMatchTheClosedFormsOfASumAndAProduct) {
  std::mt19937 random(1);
  const RowMatrix background = random_rows(random, 40, 5);
  const RowMatrix explained = random_rows(random, 3, 5);
  const Eigen::VectorXd slopes = Eigen::VectorXd::LinSpaced(5, -1, 3);
  const auto function = [&](const RowMatrix& rows) {
    RowMatrix outputs(rows.rows(), 2);
    outputs << rows * slopes, rows.col(0).cwiseProduct(rows.col(3));
    return outputs;
  };
  const std::vector<Attribution> found = shapley_values(function, explained, background);
  ASSERT_EQ(found.size(), 2U);
  const Eigen::RowVectorXd means = background.colwise().mean();
  const double mean_product = background.col(0).cwiseProduct(background.col(3)).mean();
  EXPECT_NEAR(found[0].baseline, means.dot(slopes), 1e-12);
  EXPECT_NEAR(found[1].baseline, mean_product, 1e-12);
  for (Eigen::Index row = 0; row < explained.rows(); ++row) {
    const auto x = explained.row(row);
    for (Eigen::Index k = 0; k < x.size(); ++k)
      EXPECT_NEAR(found[0].values(row, k), slopes[k] * (x[k] - means[k]), 1e-12);
    // The mean of what input 0 adds when it comes before input 3, and when it comes after.
    EXPECT_NEAR(found[1].values(row, 0), (x[0] * means[3] - mean_product + (x[0] - means[0]) * x[3]) / 2,
                1e-12);
    EXPECT_NEAR(found[1].values.row(row).sum(), x[0] * x[3] - mean_product, 1e-12);
    EXPECT_EQ(found[1].values(row, 1), 0);
  }
  EXPECT_TRUE(found[1].standard_errors.isZero(0));
}

TEST(Shapley, ManyInputsAreSampledWithinTheirErrors) {
  std::mt19937 random(2);
  const RowMatrix explained = random_rows(random, 1, 30);
  // Against a background of zeros, the factors of a product share it equally.
  const auto function = [](const RowMatrix& rows) {
    RowMatrix outputs(rows.rows(), 1);
    for (Eigen::Index i = 0; i < rows.rows(); ++i)
      outputs(i, 0) = rows(i, 0) * rows(i, 1) * rows(i, 2) + 2 * rows(i, 29);
    return outputs;
  };
  const Attribution found = shapley_values(function, explained, RowMatrix::Zero(1, 30))[0];
  const auto x = explained.row(0);
  EXPECT_GT(found.standard_errors(0, 0), 0);
  EXPECT_NEAR(found.values(0, 0), x[0] * x[1] * x[2] / 3, 4 * found.standard_errors(0, 0));
  EXPECT_NEAR(found.values(0, 29), 2 * x[29], 1e-12);
  EXPECT_EQ(found.values(0, 10), 0);
}

}  // namespace
}  // namespace beadwise::testing
