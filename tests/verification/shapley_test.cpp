#include "learn/explain/shapley.hpp"

#include "learn/regressors/pipeline.hpp"
#include "tests/support/helpers.hpp"

namespace beadwise::testing {
namespace {

Rows random_rows(std::mt19937& random, std::size_t width, std::size_t count) {
  Rows rows(width, count);
  for (std::size_t row = 0; row < count; ++row)
    std::ranges::generate(rows[row], [&] { return normal(random); });
  return rows;
}

TEST(Shapley, TheKernelShortcutEqualsEnumeration) {
  std::mt19937 random(1);
  const Rows inputs = random_rows(random, 5, 40);
  const Pipeline svr({&choose(regressor_kinds(), "svr", "", {}),
                      Scaling::robust,
                      {{"c", 10}, {"gamma", 0.3}, {"epsilon", 0.1}}},
                     inputs, random_rows(random, 1, 40).column(0), 0);
  const Rows explained = random_rows(random, 5, 3);
  const Attribution quick = shapley_values(svr, explained, inputs);
  const Attribution plain =
      shapley_values([&](const Rows& rows) { return as_column(svr.predict(rows)); }, explained, inputs)[0];
  EXPECT_NEAR(quick.baseline, plain.baseline, 1e-12);
  for (std::size_t i = 0; i < 15; ++i) EXPECT_NEAR(quick.values.values()[i], plain.values.values()[i], 1e-12);
}

TEST(Shapley, ManyInputsAreSampledWithinTheirErrors) {
  std::mt19937 random(2);
  const Rows explained = random_rows(random, 30, 1);
  // Against a background of zeros, the factors of a product share it equally.
  const auto function = [](const Rows& rows) {
    Rows outputs(1, rows.size());
    for (std::size_t i = 0; i < rows.size(); ++i)
      outputs[i][0] = rows[i][0] * rows[i][1] * rows[i][2] + 2 * rows[i][29];
    return outputs;
  };
  const Attribution found = shapley_values(function, explained, Rows(30, 1))[0];
  const auto x = explained[0];
  EXPECT_GT(found.standard_errors[0][0], 0);
  EXPECT_NEAR(found.values[0][0], x[0] * x[1] * x[2] / 3, 4 * found.standard_errors[0][0]);
  EXPECT_NEAR(found.values[0][29], 2 * x[29], 1e-12);
  EXPECT_EQ(found.values[0][10], 0);
}

}  // namespace
}  // namespace beadwise::testing
