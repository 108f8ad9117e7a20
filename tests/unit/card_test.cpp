#include <regex>

#include "materials/card_elasticity.hpp"
#include "materials/card_file.hpp"
#include "materials/polymer.hpp"
#include "tests/support/helpers.hpp"

namespace beadwise::testing {
namespace {

using enum Property;

const std::string kTwoStrengths = "[strength]\nXt = \"40 MPa\"\nYt = \"30 MPa\"\n";

TEST(Card, TwoStrengthsSufficeAndTheRestIsMarkedAssumed) {
  const Card card = card_of(kTwoStrengths);
  EXPECT_EQ(card.entry(Xt).provenance, Provenance::measured);
  EXPECT_EQ(card[Xt], 40 * kMegapascal);
  for (const Property property : {Xc, Yc, Zt, Zc, S12, S13, S23}) {
    EXPECT_EQ(card.entry(property).provenance, Provenance::assumed);
    EXPECT_LT(card[property], 0.7 * card.entry(property).statistics.estimate);
  }
  EXPECT_FALSE(card.has(mu2212));
}

TEST(Card, AssumedStrengthsFollowOneThatIsLowered) {
  for (const std::string& others : {std::string(), std::string("Xc = \"44 MPa\"\nYc = \"58 MPa\"\n")}) {
    for (const std::string name : {"Zt", "Yt", "Xt"}) {
      const std::string line = name + " = \"2 MPa\"";
      const std::regex value(name + " = \"[0-9.]+ MPa\"");
      const std::string edited = std::regex_replace(card_toml(card_of(kTwoStrengths + others)), value, line);
      const Card typed = card_of(std::regex_replace(kTwoStrengths + others, value, "").append(line));
      const Card original = card_of(kTwoStrengths + others);
      for (const Property strength : kStrengths)
        EXPECT_NEAR(card_of(edited)[strength] / std::min(typed[strength], original[strength]), 1, 0.003)
            << line;
    }
  }
}

TEST(Card, KeepsTheAssumptionsOfItsAuthorAndRaisesNone) {
  const Card typed = card_of(kTwoStrengths + "S13 = \"10 MPa\"\n[provenance]\nS13 = \"assumed\"");
  EXPECT_EQ(typed[S13], 10 * kMegapascal);
  EXPECT_EQ(card_of(card_toml(typed))[S13], 10 * kMegapascal);
  Card raised = card_of(kTwoStrengths);
  raised.set(Zt, 20 * kMegapascal, Provenance::measured);
  EXPECT_NEAR(card_of(card_toml(raised))[S13], card_of(kTwoStrengths)[S13], 1);
}

TEST(Card, OfVersion1FollowsAnEditByTheRatiosThatMadeIt) {
  const std::string written = R"(recipe = "safe"
    strength = {Xt = "40 MPa", Xc = "40 MPa", Yt = "30 MPa", Yc = "30 MPa", Zt = "5.4 MPa", Zc = "5.40 MPa", S12 = "15 MPa", S23 = "2.7 MPa", S13 = "2.7 MPa"}
    provenance = {Xt = "measured", Xc = "assumed", Yt = "measured", Yc = "assumed", Zt = "assumed", Zc = "assumed", S12 = "assumed", S23 = "assumed", S13 = "assumed"})";
  EXPECT_EQ(card_of(written)[S13], 2.7 * kMegapascal);
  EXPECT_FALSE(card_of(written).has_estimates());
  EXPECT_EQ(card_of(std::regex_replace(written, std::regex("5.4 MPa"), "2 MPa"))[S13], kMegapascal);
}

TEST(Polymer, IsTheSameOnlyWithTheSameFillersAndBlend) {
  for (const char* same : {"ABS", "Generic ABS+", "abs-mg94", "eSun abs black"})
    EXPECT_TRUE(is_same_polymer(same, "abs"));
  for (const char* other : {"TPU", "ABS-CF", "ABS GF20", "PC/ABS", "ASA", "carbon fibre ABS", "Onyx",
                            "ABS-rCF", "ABS+TPU95A", "ABS Conductive"})
    EXPECT_FALSE(is_same_polymer(other, "abs")) << other;
  EXPECT_TRUE(is_same_polymer("Onyx", "ONYX") && is_same_polymer("PA6-CF20", "pa6 cf"));
}

TEST(Card, ComesBackWholeFromItsFile) {
  Card card = card_of(mg94_toml() + "[elastic]\nE1 = \"2.4 GPa\"");
  card.name = "a \"b\"\n[c]";
  card.basis = Basis::b;
  const Card copy = card_of(card_toml(card));
  EXPECT_EQ(copy.name, card.name);
  EXPECT_EQ(copy.basis, Basis::b);
  for (const PropertyInfo& info : all_properties()) {
    ASSERT_EQ(copy.has(info.property), card.has(info.property)) << info.name;
    if (!card.has(info.property)) continue;
    EXPECT_NEAR(copy[info.property] / card[info.property], 1, 1e-11);
    EXPECT_EQ(copy.entry(info.property).provenance, card.entry(info.property).provenance);
  }
}

TEST(Card, FaultsPointAtTheirLine) {
  const auto adding = [](const std::string& line) {
    return [=] { elasticity_of(card_of(kTwoStrengths + line)); };
  };
  EXPECT_TRUE(refuses(adding("Xcc = \"40 MPa\""), {"card.toml:4", "unknown key", "Xc"}));
  EXPECT_TRUE(refuses(adding("Xc = \"40 N\""), {"card.toml:4", "not a unit of stress"}));
  EXPECT_TRUE(refuses(adding("Xc = 40"), {"card.toml:4", "no unit"}));
  EXPECT_TRUE(refuses(adding("Xc = \"-40 MPa\""), {"card.toml:4", "positive magnitude"}));
  EXPECT_TRUE(
      refuses(adding("[elastic]\nE1 = \"2 GPa\"\nnu12 = 1.35"), {"card.toml:6", "not positive definite"}));
  EXPECT_TRUE(refuses(adding("[elastic]\nE1 = \"2.400 MPa\""), {"card.toml:5", "thousands"}));
  EXPECT_TRUE(refuses(adding(""), {"no stiffness"}));
  EXPECT_TRUE(refuses([] { card_of("[strength]\nXt = \"40 MPa\""); }, {"Yt is missing"}));
}

TEST(Card, AssumedStiffnessIsAlwaysPositiveDefinite) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 200; ++trial) {
    std::string toml = kTwoStrengths + "[elastic]\n";
    for (const char* name : {"E1", "E2", "E3"})
      toml += name + (" = \"" + std::to_string(100 + random() % 9000)) + " MPa\"\n";
    EXPECT_NO_THROW(elasticity_of(card_of(toml))) << toml;
  }
}

}  // namespace
}  // namespace beadwise::testing
