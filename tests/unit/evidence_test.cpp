#include "materials/evidence.hpp"

#include <regex>

#include "envelope/check/next_test.hpp"
#include "io/toml_text.hpp"
#include "materials/assumptions.hpp"
#include "materials/card_elasticity.hpp"
#include "materials/card_file.hpp"
#include "materials/coupon_tests.hpp"
#include "materials/datasheet.hpp"
#include "tests/support/helpers.hpp"

namespace beadwise::testing {
namespace {

using enum Property;

Card of_sheet(const std::string& polymer, const Datasheet& sheet) {
  Card card;
  card.polymer = polymer;
  return on_basis(with_datasheet(card, sheet), Basis::b);
}

double bound_share(const Card& card, Property strength) {
  return card[strength] / card.entry(strength).statistics.estimate;
}

TEST(Library, KnowsTheNamesOfSlicersAndNoOthers) {
  for (const auto& [typed, name] : {std::pair("petg", "PETG"),
                                    {"Generic PLA+", "PLA"},
                                    {"PA6-CF20", "PA-CF"},
                                    {"Nylon", "PA"},
                                    {"nylon pa12", "PA12"},
                                    {"asa_gf", "ASA-GF"},
                                    {"PLA carbon fibre", "PLA-CF"},
                                    {"PAHT-CF", "PA-CF"},
                                    {"PET-CF", "PET-CF"},
                                    {"PET-G", "PETG"},
                                    {"rPETG", "PETG"},
                                    {"PETGCF", "PETG-CF"},
                                    {"PLA Matte", "PLA"},
                                    {"HTPLA", "PLA"},
                                    {"PA 12", "PA12"},
                                    {"eSun PLA+ 1.75mm", "PLA"},
                                    {"PETG-rCF08", "PETG-CF"}})
    EXPECT_EQ(spool_library().grade_of(typed).name, name) << typed;
  for (const char* other : {"PP", "TPU", "PC-ABS", "PA-PC", "PCTG", "PLA Wood", "PLA-CF-GF",
                            "Support for PLA", "PPA-CF", "cf", ""})
    EXPECT_FALSE(spool_library().grade_of(other).is_listed()) << other;
}

TEST(Library, GivesEveryGradeAClosedEnvelopeByEveryCriterionAndAPolymerToCalibrate) {
  for (const Grade& grade : spool_library().grades()) {
    EXPECT_NO_THROW(require_possible(grade.polymer)) << grade.name;
    for (const Basis basis : {Basis::mean, Basis::b, Basis::a}) {
      const Card card = on_basis(card_of_name(grade.name), basis);
      EXPECT_NO_THROW(elasticity_of(card)) << grade.name;
      for (const CriterionKind& kind : criterion_kinds())
        EXPECT_NO_THROW(kind.make(card)) << grade.name << " " << kind.name;
    }
  }
}

TEST(Library, AGradeWithFewSpoolsHasWiderBounds) {
  for (const Property strength : {Xt, Zt})
    EXPECT_LT(bound_share(card_of_name("petg-gf"), strength), bound_share(card_of_name("petg"), strength));
}

TEST(Assumptions, CompressionFollowsNeitherTheWeldsNorFibres) {
  const std::string flat = "[strength]\nXt = \"60 MPa\"\nYt = \"35 MPa\"\n";
  EXPECT_EQ(card_of(flat + "Zt = \"2 MPa\"")[Zc], card_of(flat + "Zt = \"30 MPa\"")[Zc]);
  EXPECT_LT(on_basis(card_of("polymer = \"pa-cf\"\n" + flat), Basis::mean)[Xc], 0.85 * 60 * kMegapascal);
  EXPECT_LT(on_basis(card_of("polymer = \"PPS-CF\"\n" + flat), Basis::mean)[Xc], 0.85 * 60 * kMegapascal);
  EXPECT_GE(on_basis(card_of("polymer = \"pa\"\n" + flat), Basis::mean)[Xc], 60 * kMegapascal);
}

TEST(Evidence, EachStepNarrowsTheBounds) {
  for (const char* polymer : {"pla", "petg", "abs-gf", "pc"}) {
    const Card name = card_of_name(polymer);
    const double flat = name.entry(Xt).statistics.estimate;
    const double upright = name.entry(Zt).statistics.estimate;
    const Card sheet = of_sheet(polymer, {flat, upright});
    Card measured;
    measured.set(Xt, statistics_of({flat, 0.04 * flat, 5}, Xt), Provenance::measured);
    measured.set(Zt, statistics_of({upright, 0.12 * upright, 5}, Zt), Provenance::measured);
    const Card coupons = with_measured(sheet, measured);
    EXPECT_EQ(coupons.evidence, Evidence::coupons);
    for (const Property strength : kStrengths) {
      EXPECT_LT(name[strength], sheet[strength]) << polymer << describe(strength).name;
      EXPECT_LT(sheet[strength], coupons[strength]) << polymer << describe(strength).name;
    }
  }
}

TEST(Evidence, AHigherSheetNeverLowersAnAllowableAndFlatteryEarnsLittle) {
  for (const char* polymer : {"pla", "asa", "pa-cf", "peek"}) {
    double last_flat = 0;
    double last_upright = 0;
    for (int stated = 5; stated <= 150; stated += 5) {
      const double flat = of_sheet(polymer, {stated * kMegapascal})[Xt];
      const double upright = of_sheet(polymer, {50 * kMegapascal, stated * kMegapascal / 3})[Zt];
      EXPECT_GE(flat, 0.999 * last_flat) << polymer << stated;
      EXPECT_GE(upright, 0.999 * last_upright) << polymer << stated;
      last_flat = flat;
      last_upright = upright;
    }
    EXPECT_LT(last_upright, 0.25 * 50 * kMegapascal) << polymer;
  }
  EXPECT_TRUE(refuses([] { of_sheet("pla", {20e6, 50e6}); }, {"swapped"}));
  EXPECT_TRUE(refuses([] { of_sheet("pla", {50}); }, {"flat", "impossible"}));
}

TEST(Evidence, WeakCouponsLowerWhatASheetOrTheLibrarySaysOfTheWelds) {
  const Card sheet = of_sheet("pla", {43e6, 22e6});
  for (const auto& [card, line] :
       {std::pair(sheet, "Xt = '20 MPa'"), {sheet, "Yt = '6 MPa'"}, {card_of_name("pla"), "S13 = '3 MPa'"}}) {
    Card measured;
    set_measured(parse_toml(line, ""), measured);
    EXPECT_LT(with_measured(card, measured)[Zt], 0.5 * card[Zt]) << line;
  }
  EXPECT_LT(
      card_of("polymer = 'pla'\ndatasheet = {flat = '43 MPa', upright = '22 MPa'}\nstrength = {Yt = '6 MPa'}")
          [Zt],
      0.5 * sheet[Zt]);
  EXPECT_TRUE(
      refuses([] { card_of("polymer = 'petg'\nstrength = {Zt = '180 MPa'}"); }, {"card.toml:2", "twice"}));
}

TEST(Evidence, AWrittenCardTakesASheetOrASampleLikeANewOne) {
  const std::string written = card_toml(card_of_name("petg"));
  const std::string sheet = "[datasheet]\nflat = '30 MPa'\nupright = '5 MPa'\nmodulus = '1500 MPa'\n";
  const std::string sample = "Zt = '8 ± 1 MPa, n = 5'";
  for (const auto& [edited, typed] :
       {std::pair(written + sheet, sheet),
        {std::regex_replace(written, std::regex("Zt = \"[0-9.]+ MPa\""), sample), "[strength]\n" + sample}}) {
    const Card expected = card_of("polymer = 'petg'\n" + typed);
    for (const Property property : {Xt, Yt, Zt, Zc, S13, E1, G12})
      EXPECT_NEAR(card_of(edited)[property] / expected[property], 1, 1e-3) << typed;
    EXPECT_EQ(card_of(edited).evidence, expected.evidence);
  }
  EXPECT_EQ(basis_name(card_of("polymer = 'petg'\nbasis = 'B'")), "provisional B");
}

/// Synthetic spools, whose prints and coupons scatter from half to twice as much as the library expects.
TEST(Evidence, AllowablesOfAFewCouponsLieBelowTheTenthPercentile) {
  constexpr int kTrials = 2000;
  std::mt19937 random(4);
  const Scatter usual = usual_scatter(Zt);
  for (const std::size_t count : {1, 2, 5, 30}) {
    int safe = 0;
    for (int trial = 0; trial < kTrials; ++trial) {
      const double coupon_scatter = usual.coupon * std::exp2(uniform(random, -1, 1));
      const double print = normal(random, usual.print);
      std::vector<Coupon> coupons(count, {.setting = {.upright = true}});
      for (Coupon& coupon : coupons) coupon.strength = 2e7 * std::exp(print + normal(random, coupon_scatter));
      safe += strength_statistics(coupons).on(Basis::b) <
                      2e7 * std::exp(-1.2816 * std::hypot(coupon_scatter, usual.print))
                  ? 1
                  : 0;
    }
    EXPECT_GT(safe, 0.87 * kTrials) << count;
    EXPECT_LT(safe, 0.995 * kTrials) << count;
  }
}

TEST(Sample, IsReadAsPeopleTypeIt) {
  const auto read = [](const std::string& value) {
    return sample_from(parse_toml("Zt = " + value, "card.toml").at("Zt"), {1e3, 1e10});
  };
  for (const char* value : {"'12 ± 1.5 MPa, n = 5'", "'12MPa,sd=1.5MPa,n=5'", "'12 MPa +- 1.5 (n=5)'",
                            "'12,0 +/- 1,5 MPa; N = 5'", "'12 MPa (1.5) n=5'", "'12 MPa ± 12.5%, n=5'",
                            "'0.012 GPa, n=5, SD=1500 kPa'", "{mean = '12 MPa', sd = '1.5 MPa', n = 5}"}) {
    const Sample sample = read(value);
    EXPECT_NEAR(sample.mean, 12e6, 1) << value;
    EXPECT_NEAR(sample.deviation, 1.5e6, 1) << value;
    EXPECT_EQ(sample.count, 5U) << value;
  }
  for (const char* value : {"'12 ± 1.5, n=5'", "'12MPa,n=0'", "'12MPa,m=5'", "'12MPa,sd=40MPa'", "'=5'",
                            "'n=5'", "'12MPa,n==5'", "'12MPa,n=2,prints=3'"})
    EXPECT_TRUE(refuses([&] { read(value); }, {"card.toml:1"})) << value;
}

TEST(Loading, IsKnownByWordsAndStandards) {
  using enum Loading;
  for (const auto& [cell, loading] : {std::pair("Tensile", tension),
                                      {"ASTM D638", tension},
                                      {"Zugversuch", tension},
                                      {"COMPRESSIVE", compression},
                                      {"3-point bend", bending},
                                      {"Flexural", bending},
                                      {"shear", shear},
                                      {"ILSS", shear_13},
                                      {"short-beam shear", shear_13},
                                      {"shear 23", shear_23}})
    EXPECT_EQ(find_loading(cell), loading) << cell;
  for (const char* cell : {"", "1", "impact", "Type IV", "tension/compression", "extension", "tensile creep",
                           "flexural fatigue"})
    EXPECT_FALSE(find_loading(cell)) << cell;
}

TEST(NextTest, IsOfTheStrengthThatLimitsThePartAndItsGainComesTrue) {
  const Card card = card_of_name("petg");
  const auto criterion = criterion_of(card);
  for (const auto& [stress, strength] :
       {std::pair(Stress{10, 0, 0.2}, Xt), {{1, 0, 3}, Zt}, {{0, 0, -10}, Zc}, {{0, 0, 0, 5}, S12}}) {
    const Verdict verdict = criterion->judge(in_mpa(stress));
    const NextTest test = most_useful_test(card, {&verdict, 1}).value();
    EXPECT_EQ(test.strength, strength);
    const double estimate = card.entry(strength).statistics.estimate;
    Card measured;
    measured.set(strength, statistics_of({estimate, usual_scatter(strength).coupon * estimate, 5}, strength),
                 Provenance::measured);
    EXPECT_NEAR(verdict.index / criterion_of(with_measured(card, measured))->index(in_mpa(stress)), test.gain,
                0.01);
  }
}

TEST(Envelope, GivesNoCreditForCompressionThatNobodyMeasured) {
  std::mt19937 random(2);
  for (const Card& card :
       {card_of_name("abs"), on_basis(card_of_name("pa-cf"), Basis::mean),
        card_of("[strength]\nXt = '50 MPa'\nYt = '30 MPa'\nZt = '2 MPa'\nZc = '60 MPa'")}) {
    const auto criterion = criterion_of(card);
    for (int trial = 0; trial < 2000; ++trial) {
      Stress stress = random_stress(random);
      stress[2] = 0;
      const double without = criterion->index(stress);
      stress[2] = -uniform(random, 0, 1) * card[Zc] * without;
      ASSERT_GE(criterion->index(stress), without * (1 - 1e-12));
      // No component of any stress gets far beyond its strength.
      for (std::size_t k = 0; k < stress.size(); ++k)
        ASSERT_LE(std::abs(stress[k]) / card[(stress[k] > 0 ? kPositiveStrength : kNegativeStrength)[k]],
                  1.15 * criterion->index(stress));
    }
    EXPECT_GE(criterion->index({0, -card[Yc], -card[Zc]}), 1);
    EXPECT_GE(criterion->index({card[Xt], card[Yt]}), 1.414);
  }
}

}  // namespace
}  // namespace beadwise::testing
