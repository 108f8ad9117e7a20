#include "envelope/criteria.hpp"

#include "envelope/allowables/basis_value.hpp"
#include "envelope/check/field_check.hpp"
#include "envelope/criteria/ssic.hpp"
#include "envelope/export/inscribed.hpp"
#include "envelope/fit/fit_assessment.hpp"
#include "materials/assumptions.hpp"
#include "tests/support/helpers.hpp"

namespace beadwise::testing {
namespace {

using enum Property;

const CriterionKind& kind_named(std::string_view name) {
  return choose(criterion_kinds(), name, "criterion", {});
}

Vector3 random_direction(std::mt19937& random) { return {normal(random), normal(random), normal(random)}; }

/// Runs `check` with every criterion on random cards, leaving out those whose surface is refused as open.
void for_every_criterion(const std::function<void(const Criterion&, std::mt19937&)>& check) {
  for (const CriterionKind& kind : criterion_kinds()) {
    SCOPED_TRACE(kind.name);
    std::mt19937 random(11);
    int made = 0;
    for (int trial = 0; trial < 60; ++trial) {
      Card card = random_card(random);
      if (trial % 2 == 0) card.set(mu2212, -0.1, Provenance::measured);
      std::unique_ptr<Criterion> criterion;
      if (refuses([&] { criterion = kind.make(card); }, {"open"})) continue;
      check(*criterion, random);
      ++made;
    }
    EXPECT_GT(made, 25);
  }
}

TEST(EveryCriterion, HasIndexOneAndTheRightModeAtEachStrength) {
  for_every_criterion([](const Criterion& criterion, std::mt19937& /*random*/) {
    for (std::size_t k = 0; k < 6; ++k) {
      for (const double sign : {1.0, -1.0}) {
        const Property strength = (sign > 0 ? kPositiveStrength : kNegativeStrength).at(k);
        Stress stress{};
        stress.at(k) = sign * criterion.card()[strength];
        const Verdict verdict = criterion.judge(stress);
        EXPECT_NEAR(verdict.index, 1, 1e-12);
        EXPECT_EQ(verdict.governing, strength);
        EXPECT_EQ(verdict.mode, k == 0   ? Mode::bead
                                : k == 1 ? Mode::between_beads
                                : k == 2 ? Mode::between_layers
                                         : Mode::shear);
      }
    }
  });
}

TEST(EveryCriterion, NeverTakesAStressThatIsNotFiniteForASafeOne) {
  for_every_criterion([](const Criterion& criterion, std::mt19937& random) {
    for (std::size_t k = 0; k < 6; ++k) {
      for (const double broken : {kMissing, HUGE_VAL, -HUGE_VAL}) {
        std::vector<Stress> stresses(3, random_stress(random));
        stresses[1].at(k) = broken;
        EXPECT_EQ(criterion.index(stresses[1]), HUGE_VAL);
        EXPECT_EQ(worst_verdict(criterion, {}, stresses).reserve(), 0);
      }
    }
  });
}

TEST(EveryCriterion, IsPositiveAndScalesWithTheLoad) {
  for_every_criterion([](const Criterion& criterion, std::mt19937& random) {
    EXPECT_EQ(criterion.index({}), 0);
    for (int trial = 0; trial < 50; ++trial) {
      Stress stress = random_stress(random);
      const double index = criterion.index(stress);
      const double factor = std::exp(normal(random, 3));
      for (double& component : stress) component *= factor;
      ASSERT_GT(index, 0);
      EXPECT_NEAR(criterion.index(stress) / index / factor, 1, 1e-11);
    }
  });
}

TEST(EveryCriterion, IsUnchangedWhenStressAndMaterialRotateTogether) {
  for_every_criterion([](const Criterion& criterion, std::mt19937& random) {
    Stress local{};
    for (double& component : local) component = normal(random, 1e7);
    const Vector3 build = random_direction(random);
    const std::array raster{uniform(random, -3, 3)};
    const Stress global = to_global(local, raster_axes(build, raster[0]));
    EXPECT_NEAR(judge_layers(criterion, layer_maps(criterion.card(), build, raster), global).index /
                    criterion.index(local),
                1, 1e-10);
  });
}

TEST(Criteria, MatchTheirTextbookFormsInPlaneStress) {
  const Card card = card_of(mg94_toml());
  const double xt = 40.29, xc = 43.91, yt = 31.13, yc = 57.96, s = 23.35;
  const double a = 12, b = -20, t = 7;
  const auto index = [&](std::string_view name, double sign = 1) {
    return kind_named(name).make(card)->index(in_mpa({a, sign * b, 0, t}));
  };
  const auto polynomial = [&](double coupling, double f) {
    return ((1 / xt - 1 / xc) * a + (1 / yt - 1 / yc) * b) / f +
           (a * a / xt / xc + b * b / yt / yc + t * t / s / s + 2 * coupling * a * b) / f / f;
  };
  EXPECT_NEAR(polynomial(-1.017023854135421e-4 - 1.023099495182e-3 * 7.435037777640e-3, index("tsai-wu")), 1,
              1e-10);
  EXPECT_NEAR(polynomial(-0.5 / xt / xc, index("hoffman")), 1, 1e-12);
  EXPECT_NEAR(index("tsai-hill"),
              std::sqrt(a * a / xt / xt - a * b / xt / xt + b * b / yc / yc + t * t / s / s), 1e-12);
  EXPECT_NEAR(index("hashin", -1), std::hypot(b / yt, t / s), 1e-12);
  EXPECT_NEAR(index("max-stress"), -b / yc, 1e-12);

  Card tough = card;
  tough.set(S23, 35e6, Provenance::measured);
  const double f = kind_named("hashin").make(tough)->index(in_mpa({0, b, 0, t}));
  EXPECT_NEAR(std::pow(b / f / 70, 2) + (std::pow(yc / 70, 2) - 1) * b / f / yc + std::pow(t / f / s, 2), 1,
              1e-12);
}

TEST(Criteria, SayWhenAnAssumedValueGoverns) {
  const auto ssic = kind_named("ssic").make(card_of(mg94_toml()));
  EXPECT_EQ(ssic->judge(in_mpa({30, 0, 1})).provenance, Provenance::measured);
  EXPECT_EQ(ssic->judge(in_mpa({10, 0, 4})).governing, Zt);
  // No assumed share is the largest, but together they are.
  EXPECT_EQ(ssic->judge(in_mpa({20, 0, 2.5, 0, 1.2, 1.2})).provenance, Provenance::assumed);
}

TEST(Inscribed, HasNoUnsafeDirectionAndGivesUpWhatItSays) {
  std::mt19937 random(12);
  for (int trial = 0; trial < 30; ++trial) {
    Card card = random_card(random);
    for (const auto& slopes : kShearSlopes) {
      if (trial % 3 > 0) card.set(slopes.at(trial % 2), normal(random, 0.1), Provenance::measured);
    }
    if (trial % 3 == 2) card.set(f12, uniform(random, -0.7, 0.5), Provenance::measured);
    if (refuses([&] { ssic_tensor(card); }, {"open"})) continue;
    const TensorCriterion envelope(card, ssic_tensor(card));
    const bool plane_stress = trial % 4 == 0;
    const InscribedTsaiWu inscribed = inscribe_tsai_wu(envelope, plane_stress);
    for (const Property strength : kStrengths)
      card.set(strength, card[strength] * inscribed.scale, Provenance::measured);
    for (std::size_t p = 0; p < 3; ++p)
      card.set(kTsaiWuCouplings.at(p), inscribed.couplings.at(p), Provenance::measured);
    const auto tsai_wu = kind_named("tsai-wu").make(card);
    Range ratios{HUGE_VAL, 0};
    for (int ray = 0; ray < 10'000; ++ray) {
      Stress stress = random_stress(random);
      for (std::size_t k = 0; k < 6; ++k)
        stress.at(k) *= plane_stress && (k == 2 || k > 3) ? 0 : card[kPositiveStrength.at(k)] / 1e7;
      const double ratio = envelope.index(stress) / tsai_wu->index(stress);
      ratios = {std::fmin(ratios.low, ratio), std::fmax(ratios.high, ratio)};
    }
    EXPECT_LE(ratios.high, 1);
    EXPECT_GT(ratios.high, 0.93);
    EXPECT_GE(ratios.low, 1 - inscribed.greatest_loss - 1e-3);
  }
}

TEST(Laminate, MatchesLaminationTheory) {
  const Elasticity e{3000, 2000, 1000, 0.35, 0.3, 0.25, 800, 600, 400};
  const double d = 1 - e.nu12 * e.nu21();
  const double q11 = e.e1 / d, q22 = e.e2 / d, q12 = e.nu12 * e.e2 / d;
  const Laminate cross = laminate_of(e, std::array{0.0, 90 * kDegree});
  const double a11 = (q11 + q22) / 2;
  EXPECT_NEAR(1 / cross.compliance(0, 0), a11 - q12 * q12 / a11, 1e-8);
  EXPECT_NEAR(1 / cross.compliance(4, 4), 2 / (1 / e.g13 + 1 / e.g23), 1e-8);
  EXPECT_NEAR((cross.layer_stress[1] * Stress{1})[1], (q22 * a11 - q12 * q12) / (a11 * a11 - q12 * q12),
              1e-12);
  const Laminate angled = laminate_of(e, std::array{45 * kDegree, -45 * kDegree});
  EXPECT_NEAR(1 / angled.compliance(3, 3), (q11 + q22 - 2 * q12) / 4, 1e-8);
  EXPECT_NEAR((angled.layer_stress[0] * Stress{1})[3], -0.5, 1e-12);
  EXPECT_NEAR(1 / laminate_of(e, std::array{30 * kDegree}).compliance(0, 0), 10 / 4.09375e-3, 1e-6);
}

TEST(BasisValue, CoversThePercentileWith95PercentConfidence) {
  std::mt19937 random(13);
  constexpr int kTrials = 300;
  for (const auto& [name, distribution] : kDistributions) {
    const bool weibull = distribution == Distribution::weibull || distribution == Distribution::nonparametric;
    const double percentile = weibull                                ? std::pow(-std::log(0.9), 0.1)
                              : distribution == Distribution::normal ? 1 - 0.12816
                                                                     : std::exp(-0.12816);
    int safe = 0;
    for (int trial = 0; trial < kTrials; ++trial) {
      std::vector<double> sample(distribution == Distribution::nonparametric ? 29 : 7);
      for (double& x : sample) {
        x = weibull                                ? std::weibull_distribution(10.0)(random)
            : distribution == Distribution::normal ? 1 + normal(random, 0.1)
                                                   : std::exp(normal(random, 0.1));
      }
      safe += basis_value(sample, Basis::b, distribution) <= percentile ? 1 : 0;
    }
    EXPECT_NEAR(static_cast<double>(safe) / kTrials, 0.95, 0.035) << name;
  }
}

TEST(BasisValue, IsNeverNegative) {
  const std::vector<double> scattered{2, 9, 20};
  EXPECT_EQ(basis_value(scattered, Basis::b, Distribution::normal), 0);
  for (const auto& [name, distribution] : kDistributions) {
    EXPECT_TRUE((Range{0, 2}.contains(basis_value(scattered, Basis::a, distribution)))) << name;
  }
}

TEST(EnvelopeFit, RecoversAPlantedEnvelopeWithHonestErrorsAndASafeAllowable) {
  Card planted = card_of(mg94_toml());
  planted.unset(S45p);
  planted.unset(S45n);
  planted.set(f12, -0.3, Provenance::measured);
  const CriterionKind& ssic = kind_named("ssic");
  const auto truth = ssic.make(planted);
  int values = 0, within = 0, tests = 0, safe = 0;
  for (int seed = 0; seed < 25; ++seed) {
    std::mt19937 random(seed);
    const auto break_one = [&] {
      Stress stress = random_stress(random);
      stress = {stress[0], stress[1], 0, stress[3] + 1};
      const double scale = (1 + normal(random, 0.04)) / truth->index(stress);
      for (double& component : stress) component *= scale;
      return stress;
    };
    std::vector<Stress> points(80);
    std::ranges::generate(points, break_one);
    const EnvelopeFit fit = fit_envelope(points, ssic, {});
    ASSERT_EQ(fit.values.size(), 8U);
    for (const FittedValue& fitted : fit.values) {
      ++values;
      within += std::abs(fitted.value - planted[fitted.property]) < 2 * fitted.standard_error ? 1 : 0;
    }
    const auto allowable = ssic.make(allowable_card(fit, ssic, points, Basis::b));
    for (int i = 0; i < 100; ++i, ++tests) safe += allowable->index(break_one()) >= 1 ? 1 : 0;
  }
  EXPECT_NEAR(static_cast<double>(within) / values, 0.94, 0.05);
  EXPECT_GT(static_cast<double>(safe) / tests, 0.95);
}

TEST(EnvelopeFit, StaysClosedForPointsThatWouldOpenIt) {
  std::vector<Stress> points{in_mpa({40}), in_mpa({-40}), in_mpa({0, 30}), in_mpa({0, -30}),
                             in_mpa({0, 0, 0, 20})};
  for (const double far : {900.0, 1000.0})
    points.insert(points.end(), {in_mpa({-far, -0.75 * far}), in_mpa({0, -far, 0, 0.7 * far})});
  EXPECT_NO_THROW(ssic_tensor(fit_envelope(points, kind_named("ssic"), {}).card));
}

}  // namespace
}  // namespace beadwise::testing
