// The workflows as a program that embeds them calls them: on values in memory, which no file reader has
// checked.
#include <gmock/gmock.h>

#include <atomic>

#include "cases/workflows/allowable.hpp"
#include "cases/workflows/check.hpp"
#include "cases/workflows/envelope.hpp"
#include "cases/workflows/fit.hpp"
#include "cases/workflows/laminate.hpp"
#include "cases/workflows/optimize.hpp"
#include "cases/workflows/predict.hpp"
#include "cases/workflows/study.hpp"
#include "cases/workflows/sweep.hpp"
#include "cases/workflows/tensile.hpp"
#include "io/child_process.hpp"
#include "io/toml_text.hpp"
#include "lab/log_reduction.hpp"
#include "learn/model/model_file.hpp"
#include "materials/card_file.hpp"
#include "part/orientation.hpp"
#include "tests/support/helpers.hpp"

namespace beadwise::testing {
namespace {

const Setting kUsual{.layer_height = 0.2e-3, .nozzle = 0.4e-3, .speed = 0.04};

const Model& built_in() {
  static const Model model = read_model("abs-mg94");
  return model;
}

/// Xt 40, Yt 20 and Zt 10 MPa, under the maximum stress criterion.
Card simple_card() {
  Card card;
  card.criterion = "max-stress";
  for (const auto& [property, value] : {std::pair(Property::Xt, 40),
                                        {Property::Yt, 20},
                                        {Property::Zt, 10},
                                        {Property::E1, 2000},
                                        {Property::E2, 2000},
                                        {Property::nu12, 0}})
    card.set(property, value * kMegapascal, Provenance::measured);
  return card;
}

/// Synthetic: three coupons at each of four speeds, along the beads and across them.
CouponTable synthetic_coupons() {
  std::mt19937 random(1);
  CouponTable table;
  for (std::size_t i = 0; i < 24; ++i) {
    Coupon& coupon = table.coupons.emplace_back(Coupon{kUsual});
    coupon.specimen = std::to_string(i);
    coupon.setting.speed = 0.02 + 0.01 * static_cast<double>(i % 4);
    coupon.setting.angle = i < 12 ? 0 : 90 * kDegree;
    coupon.strength = ((i < 12 ? 35 : 20) + normal(random)) * kMegapascal;
  }
  return table;
}

TEST(Errors, KeepTheirPartsApartAndLetAFrontEndSpellParameters) {
  const InputError error({"a.csv", 3}, "it is wrong",
                         "Give " + parameter("stress_unit", "Pa") + " or --none");
  EXPECT_EQ(error.where().line, 3U);
  EXPECT_EQ(error.problem(), "it is wrong");
  ASSERT_EQ(error.remedy().parameters().size(), 1U);
  EXPECT_EQ(
      error.text([](const ParameterMention& mention) { return mention.name + "='" + mention.value + "'"; }),
      "a.csv:3: it is wrong. Give stress_unit='Pa' or --none.");
  try {
    (void)check_stresses(simple_card(), std::vector{in_mpa({1})}, {{.raster = {0}}});
    FAIL();
  } catch (const MissingParameter& missing) {
    EXPECT_EQ(missing.name(), "build_direction");
  }
}

TEST(Workflows, RefuseValuesThatAreNotInSiUnits) {
  CouponTable in_megapascals = synthetic_coupons();
  in_megapascals.coupons[4].strength = 35;
  EXPECT_TRUE(
      refuses([&] { fit_coupons(in_megapascals, {library_polymer("abs")}); }, {"strength", "impossible"}));
  EXPECT_TRUE(refuses(
      [&] {
        fit_coupons(synthetic_coupons(), {library_polymer("abs"), {.filament_diameter = 1.75}});
      },
      {"filament_diameter"}));
  const Setting in_millimetres{.layer_height = 0.2, .nozzle = 0.4, .speed = 40};
  EXPECT_TRUE(refuses([&] { predict_envelope({built_in()}, in_millimetres); }, {"layer_height"}));
  EXPECT_TRUE(refuses(
      [&] {
        predict_settings(built_in(), std::array{kUsual, in_millimetres});
      },
      {"settings:2"}));
  Card card = simple_card();
  EXPECT_TRUE(refuses([&] { analyse_laminate(card, std::array{45.0, -45.0}); }, {"raster"}));
  card.set(Property::Xt, 40, Provenance::measured);
  EXPECT_TRUE(refuses([&] { card_envelope(card); }, {"Xt", "impossible"}));
}

TEST(Workflows, RefuseInputsThatAreEmptyOrUneven) {
  const std::vector stresses{in_mpa({1})};
  EXPECT_THROW(fit_coupons({}, {library_polymer("abs")}), InputError);
  EXPECT_THROW(fit_coupons(synthetic_coupons(), {Polymer()}), InputError);
  EXPECT_THROW(fit_coupons(synthetic_coupons()), MissingParameter);
  EXPECT_THROW(check_stresses(simple_card(), {}), InputError);
  EXPECT_THROW(check_stresses(simple_card(), stresses, {{Vector3::Zero(), {0}}}), ParameterError);
  EXPECT_THROW(check_stresses(simple_card(), stresses, {{Vector3::UnitZ()}}), MissingParameter);
  EXPECT_THROW(criterion_kinds().front().make(simple_card()), InputError);
  EXPECT_THROW(rank_orientations(simple_card(), source_of({})), InputError);
  EXPECT_THROW(optimize_setting({built_in()}, {}), InputError);
  EXPECT_THROW(allowables_of(std::array{1e7, -1e7, 2e7}), ParameterError);
  EXPECT_THROW(reduce_log({.rate = 5, .force = {1, 2, 3}, .feed = {1}}), InputError);
  EXPECT_THROW(analyse_specimen({.force = {1, 2, 3}, .strain = {0}}), InputError);
  const auto without_mesh = [&](const LoadCaseSink& sink) {
    sink({.samples = {{stresses[0]}}});
    return ResultRemarks();
  };
  EXPECT_THROW(check_mesh(simple_card(), without_mesh), InputError);
}

TEST(Workflows, LeaveTheirInputsAsTheyAre) {
  CouponTable table = synthetic_coupons();
  table.coupons[0].setting.layer_height = 1e-3;  // Over twice the nozzle.
  table.coupons.push_back(table.coupons[5]);     // A duplicate.
  const CouponFit fit = fit_coupons(table, {library_polymer("abs")});
  EXPECT_EQ(fit.table.coupons.size(), 23U);
  EXPECT_EQ(fit_model(table, *library_polymer("abs"), {}).record.coupons, 23U);
  EXPECT_EQ(table.coupons.size(), 25U);
  EXPECT_TRUE(table.findings.empty());

  Setting sparse = kUsual;
  sparse.infill = 0.2;
  EXPECT_TRUE(refuses([&] { predict_envelope({fit.model}, sparse); }, {"20% infill"}));
}

TEST(Workflows, ReportProgressAndCanBeCancelled) {
  std::map<std::string, std::pair<std::size_t, std::size_t>> stages;
  Progress progress{[&](std::string_view stage, std::size_t done, std::size_t total) {
    stages[std::string(stage)] = {done, total};
  }};
  const CouponFit fit =
      fit_coupons(synthetic_coupons(), {.polymer = library_polymer("abs"), .progress = progress});
  (void)score_held_out(fit.model, fit.table, {.progress = progress});
  EXPECT_EQ(stages.size(), 2U);
  for (const auto& [stage, counts] : stages) EXPECT_EQ(counts.first, counts.second) << stage;

  // Each is cancelled once it has reported a step.
  const auto is_cancelled = [](const std::function<void(const Progress&)>& work) {
    std::atomic<bool> has_started = false;
    EXPECT_THROW(work({[&](std::string_view, std::size_t, std::size_t) { has_started = true; },
                       [&] { return has_started.load(); }}),
                 Cancelled);
  };
  const std::vector stresses{in_mpa({5, 2})};
  is_cancelled([&](const Progress& p) {
    fit_coupons(synthetic_coupons(), {.polymer = library_polymer("abs"), .progress = p});
  });
  is_cancelled([&](const Progress& p) { study_coupons(fit, {.progress = p}); });
  is_cancelled(
      [&](const Progress& p) { rank_orientations(simple_card(), source_of(stresses), {.progress = p}); });
  is_cancelled([&](const Progress& p) { optimize_setting({built_in()}, stresses, {.progress = p}); });
  is_cancelled([&](const Progress& p) {
    explain_settings(built_in(), std::array{kUsual, kUsual}, {}, {.progress = p});
  });
  EXPECT_THROW(ChildProcess({"sleep", "600"}).wait({{}, [] { return true; }}), Cancelled);
}

TEST(Workflows, CheckStressesAgainstTheRequiredReserve) {
  const std::vector stresses{in_mpa({10}), in_mpa({0, 10})};
  const StressCheck check = check_stresses(simple_card(), stresses, {.min_reserve = 2.1});
  EXPECT_NEAR(check.verdicts[0].reserve(), 4, 1e-12);
  EXPECT_NEAR(check.assessment.outcome.reserve_factor, 2, 1e-12);
  EXPECT_EQ(check.assessment.tally.worst[0].place, 1U);
  EXPECT_TRUE(check.assessment.falls_short());
  EXPECT_FALSE(check_stresses(simple_card(), stresses, {.min_reserve = 1.9}).assessment.falls_short());
  // Built along y, the second stress pulls the layers apart.
  EXPECT_NEAR(check_stresses(simple_card(), stresses, {{Vector3::UnitY(), {0}}}).verdicts[1].reserve(), 1,
              1e-12);
  EXPECT_TRUE(assess(check.assessment.tally, {{{}, "a shell", true}}, 1.9).falls_short());
}

TEST(Workflows, RankTheBeadsAlongAPullFirstAndTheLayersAcrossItLast) {
  const std::vector stresses{in_mpa({0, 10})};
  const std::vector<Orientation> ranking =
      rank_orientations(simple_card(), source_of(stresses), {.step = 90 * kDegree});
  EXPECT_NEAR(ranking.front().worst.reserve(), 4, 1e-9);
  EXPECT_NEAR(std::abs(raster_axes(ranking.front().build_direction, ranking.front().raster[0])[0].y()), 1,
              1e-9);
  EXPECT_NEAR(ranking.back().worst.reserve(), 1, 1e-9);
  EXPECT_EQ(ranking.back().build_direction, Vector3::UnitY());
}

TEST(Workflows, ACrossPlyOfEqualStiffnessFailsInItsTransversePly) {
  const LaminateAnalysis analysis = analyse_laminate(simple_card(), std::array{0.0, 90 * kDegree});
  ASSERT_EQ(analysis.strengths[0].load, "tension_x");
  EXPECT_NEAR(analysis.strengths[0].verdict.reserve(), 20 * kMegapascal, 1);
  EXPECT_EQ(analysis.strengths[0].angle, 90 * kDegree);
  EXPECT_NEAR(analysis.elasticity.e1, 2000 * kMegapascal, 1);
  EXPECT_TRUE(analysis.is_balanced);
}

TEST(Workflows, ASweepRecordsTheCaseThatFails) {
  const Sweep sweep{.models = {{"abs", built_in()}},
                    .bases = {{kUsual}},
                    .levels = SettingSweep({{"layer_height", {"0.2 mm", "1 mm"}}})};
  EXPECT_EQ(sweep_case(sweep, 0).envelope->card[Property::Xt],
            predict_envelope({built_in()}, kUsual).card()[Property::Xt]);
  EXPECT_THAT(sweep_case(sweep, 1).error->problem(), ::testing::HasSubstr("twice the nozzle"));
  Sweep unloaded = sweep;
  unloaded.loads = {{"none", {Stress{}}}};
  EXPECT_THAT(sweep_case(unloaded, 0).error->problem(), ::testing::HasSubstr("every stress is zero"));
}

TEST(Cards, SayInAFieldThatTheyAreExtrapolated) {
  Setting fast = kUsual;
  fast.speed = 0.08;
  EXPECT_FALSE(predict_envelope({built_in()}, kUsual).card().extrapolated);
  Card card = predict_envelope({built_in()}, fast).card();
  card.notes.clear();
  EXPECT_TRUE(card_from(parse_toml(card_toml(card), "")).extrapolated);

  const std::string rest =
      "notes = [\"Yt is extrapolated: speed 80 mm/s.\"]\n[strength]\nXt = \"40 MPa\"\nYt = \"20 MPa\"";
  EXPECT_TRUE(card_from(parse_toml("version = 1\n" + rest, "")).extrapolated);
  EXPECT_FALSE(card_from(parse_toml("version = 2\n" + rest, "")).extrapolated);
}

}  // namespace
}  // namespace beadwise::testing
