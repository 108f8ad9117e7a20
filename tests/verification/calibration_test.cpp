#include "solver/calibration/calibration.hpp"

#include "core/numeric/statistics.hpp"
#include "core/parallel.hpp"
#include "io/json_text.hpp"
#include "learn/model/model_file.hpp"
#include "learn/model_fit.hpp"
#include "tests/support/helpers.hpp"

// All data here are synthetic.
namespace beadwise::testing {
namespace {

const Polymer& abs() {
  static const Polymer polymer = *library_polymer("abs");
  return polymer;
}

/// A printer whose constants are drawn from the priors.
ProcessModel planted_physics(std::mt19937& random) {
  ProcessModel physics(abs(), {});
  for (const ResponseInfo& response : kResponses) {
    std::vector<double> values;
    for (const Constant& constant : physics.constants(response.value)) {
      double value = kMissing;
      while (!constant.bounds.contains(value)) value = constant.value_at(normal(random));
      values.push_back(value);
    }
    physics.set_values(response.value, values);
  }
  return physics;
}

Setting random_setting(std::mt19937& random, std::size_t index) {
  return {uniform(random, 0.1e-3, 0.35e-3), uniform(random, 0.3e-3, 0.8e-3), uniform(random, 0.02, 0.06),
          index % 2 == 0 ? 0 : 90 * kDegree};
}

TEST(LeastSquares, MatchesTheClosedFormOfAMeanUnderAPrior) {
  const std::vector<Constant> constants{{"level", Dimension::ratio, Scale::linear, 0, 2, {-100, 100}},
                                        {"unseen", Dimension::ratio, Scale::logarithmic, 5, 0.1, {1, 100}}};
  const std::vector<double> data{2, 4, 3, 3};
  const Misfit misfit = [&](std::size_t i, std::span<const double> k, std::span<double> gradient) {
    gradient[0] = 1;
    gradient[1] = 0;
    return k[0] - data[i];
  };
  const auto fit =
      fit_constants(constants, data.size(), misfit, {.scatter = 1, .scatter_weight = 1e12, .robust = false});
  EXPECT_NEAR(fit.estimates[0].value, 12 / 4.25, 1e-5);
  EXPECT_NEAR(fit.estimates[0].standard_error, 1 / std::sqrt(4.25), 1e-6);
  EXPECT_TRUE(fit.estimates[0].determined);
  EXPECT_NEAR(fit.estimates[1].standard_error, 0.5, 1e-6);
  EXPECT_FALSE(fit.estimates[1].determined);
}

TEST(Calibration, RecoversPlantedConstantsWithHonestErrors) {
  constexpr std::size_t kSeeds = 100;
  std::vector<std::vector<double>> errors(kSeeds);  // In standard errors, of the constants called determined.
  parallel_for(kSeeds, [&](std::size_t seed) {
    std::mt19937 random(seed);
    const ProcessModel truth = planted_physics(random);
    std::vector<Condition> conditions;
    for (std::size_t i = 0; i < 60; ++i) {
      PrintMean print{random_setting(random, i)};
      const Link& ratio = truth.link(Response::speed_ratio);
      print.linked[Response::speed_ratio] =
          ratio.forward(truth.operate(print.setting).expected_ratio) + normal(random, 0.02);
      print.setting.speed_ratio = ratio.inverse(print.linked[Response::speed_ratio]);
      for (const Response response : {Response::force, Response::strength, Response::modulus}) {
        print.linked[response] = truth.predict_linked(response, truth.operate(print.setting), {}) +
                                 normal(random, stage_of(response).scatter / 2);
      }
      conditions.push_back({print});
    }
    ProcessModel fitted(abs(), {});
    const auto summaries = calibrate(fitted, conditions);
    for (const ResponseInfo& response : kResponses) {
      for (std::size_t i = 0; i < truth.values(response.value).size(); ++i) {
        const Constant& constant = truth.constants(response.value)[i];
        const Estimate& estimate = summaries[response.value].estimates[i];
        const double error =
            constant.score_of(estimate.value) - constant.score_of(truth.values(response.value)[i]);
        if (estimate.determined)
          errors[seed].push_back(std::abs(error) * constant.step_at(estimate.value) /
                                 estimate.standard_error);
      }
    }
  });
  std::vector<double> all;
  for (const auto& of_constant : errors) all.insert(all.end(), of_constant.begin(), of_constant.end());
  EXPECT_GT(all.size(), 10 * kSeeds);
  const auto share_within = [&](double limit) {
    return static_cast<double>(std::ranges::count_if(all, [=](double error) { return error < limit; })) /
           static_cast<double>(all.size());
  };
  std::printf("%zu constants: %.3f within one standard error, %.3f within two\n", all.size(), share_within(1),
              share_within(2));
  EXPECT_NEAR(share_within(1), 0.683, 0.06);
  EXPECT_NEAR(share_within(2), 0.954, 0.035);
}

Model fitted(const CouponTable& table) { return fit_model(table, abs(), {}); }

constexpr double kPrintScatter = 1.0 * kMegapascal;
constexpr double kCouponScatter = 0.8 * kMegapascal;

/// A smooth strength that the physics cannot express.
double true_strength(const Setting& s) {
  return ((s.angle == 0 ? 38 : 24) - 9 * s.layer_height / s.nozzle + 2.5 * std::sin(3 * std::log(s.speed))) *
         kMegapascal;
}

CouponTable synthetic_table(std::mt19937& random, std::size_t settings, int prints = 2) {
  CouponTable table{"synthetic.csv"};
  for (std::size_t i = 0; i < settings; ++i) {
    const Setting setting = random_setting(random, i);
    for (int print = 0; print < prints; ++print) {
      const double level = true_strength(setting) + normal(random, kPrintScatter);
      for (int k = 0; k < 4; ++k) {
        table.coupons.push_back({.setting = setting,
                                 .strength = level + normal(random, kCouponScatter),
                                 .print = std::to_string(print),
                                 .line = ++table.rows});
      }
    }
  }
  return table;
}

TEST(Model, IntervalsAndLowerBoundsHoldOnNewSettings) {
  constexpr std::size_t kSeeds = 40;
  constexpr std::size_t kTests = 50;
  for (const auto& [settings, prints] : {std::pair<std::size_t, int>(30, 2), {12, 1}}) {
    double covered = 0;
    double safe = 0;
    for (std::size_t seed = 0; seed < kSeeds; ++seed) {
      std::mt19937 random(seed);
      const Model model = fitted(synthetic_table(random, settings, prints));
      const double scatter = std::hypot(kPrintScatter, kCouponScatter);
      for (std::size_t i = 0; i < kTests; ++i) {
        const Setting setting = random_setting(random, i);
        const Prediction p = model.predict(setting).of[Response::strength];
        covered += Range{p.low, p.high}.contains(true_strength(setting) + normal(random, scatter)) ? 1 : 0;
        safe += model.lower_bound(Response::strength, model.operate(setting), 0.1) <=
                        true_strength(setting) - 1.2816 * scatter
                    ? 1
                    : 0;
      }
    }
    std::printf("%zu settings: %.3f covered, %.3f of B-basis values safe\n", settings,
                covered / (kSeeds * kTests), safe / (kSeeds * kTests));
    EXPECT_NEAR(covered / (kSeeds * kTests), 0.91, 0.06);
    EXPECT_GE(safe / (kSeeds * kTests), 0.94);
  }
}

TEST(Model, SeparatesPrintAndCouponScatter) {
  std::mt19937 random(5);
  const Model model = fitted(synthetic_table(random, 150));
  const ResidualParameters& found = model.residuals[Response::strength]->planned().parameters();
  EXPECT_NEAR(found.print * abs().strength / kPrintScatter, 1, 0.15);
  EXPECT_NEAR(found.coupon * abs().strength / kCouponScatter, 1, 0.07);
}

TEST(Model, WildRowsAreReportedAndDoNotDragTheFit) {
  std::mt19937 random(6);
  const CouponTable clean = synthetic_table(random, 30);
  CouponTable typed = clean;
  typed.coupons[10].strength *= 10;
  typed.coupons[99].strength /= 10;
  const Model expected = fitted(clean);
  const Model model = fitted(typed);
  ASSERT_EQ(model.record.findings.size(), 2U);
  EXPECT_EQ(model.record.findings[0].where.line, 11U);
  EXPECT_EQ(model.record.findings[1].where.line, 100U);
  for (const std::size_t row : {10U, 99U}) {
    const Setting& setting = clean.coupons[row].setting;
    EXPECT_NEAR(model.predict(setting).of[Response::strength].low,
                expected.predict(setting).of[Response::strength].low, 0.4e6);
  }
}

TEST(Model, WeakCouponsAreNotDiscarded) {
  std::mt19937 random(7);
  CouponTable table = synthetic_table(random, 12, 3);
  const Setting setting = table.coupons[0].setting;
  const double before = fitted(table).predict(setting).of[Response::strength].low;
  table.coupons[26].strength /= 2;
  EXPECT_LT(fitted(table).predict(setting).of[Response::strength].low, before - 0.5e6);
  for (std::size_t row = 0; row < 4; ++row) table.coupons[row].strength /= 2;
  EXPECT_LT(fitted(table).predict(setting).of[Response::strength].low, before - 3e6);
}

TEST(Model, AnErraticSettingHasALowerAllowable) {
  std::mt19937 random(9);
  CouponTable table = synthetic_table(random, 40);
  for (std::size_t row = 0; row < 8; ++row) table.coupons[row].strength += row % 2 == 0 ? 4e6 : -4e6;
  const Model model = fitted(table);
  const auto margin = [&](std::size_t row) {
    const Operation operation = model.operate(table.coupons[row].setting);
    return model.predict(Response::strength, operation).value -
           model.lower_bound(Response::strength, operation, 0.1);
  };
  EXPECT_GT(margin(0), 1.5 * margin(16));
}

TEST(Model, FlagsExtrapolationAndComesBackFromItsFile) {
  std::mt19937 random(8);
  const CouponTable table = synthetic_table(random, 20);
  const Model model = fitted(table);
  const Model copy = model_from(parse_json(to_json(to_node(model)), "model.json"));
  EXPECT_FALSE(copy.predicts(Response::force));
  Setting inside = table.coupons[0].setting;
  Setting fast = inside;
  Setting cold = inside;
  Setting diagonal = inside;
  fast.speed = 0.15;
  cold.temperature = kZeroCelsius + 200;
  diagonal.angle = 45 * kDegree;
  const Prediction known = model.predict(inside).of[Response::strength];
  EXPECT_FALSE(copy.predict(inside).extrapolated);
  for (const Setting& setting : {fast, cold, diagonal}) {
    const Prediction p = model.predict(setting).of[Response::strength];
    EXPECT_TRUE(copy.predict(setting).extrapolated);
    EXPECT_GT(p.linked.model_variance, 4 * known.linked.model_variance);
    EXPECT_NEAR(copy.predict(setting).of[Response::strength].low / p.low, 1, 1e-8);
  }
}

}  // namespace
}  // namespace beadwise::testing
