#include "envelope/criteria/ssic.hpp"

#include <map>

#include "envelope/criteria/closure.hpp"
#include "envelope/criteria/surface.hpp"
#include "tests/support/helpers.hpp"

namespace beadwise::testing {
namespace {

using enum Property;

TensorCriterion ssic_of(const Card& card) { return {card, ssic_tensor(card)}; }
Stress plane(double s11, double s22, double s12) { return in_mpa({s11, s22, 0, s12, 0, 0}); }

TEST(Ssic, ReproducesThePublishedComponents) {
  const StrengthTensor f = ssic_tensor(card_of(mg94_toml()));
  const auto& in_layer = f.planes[0];
  const std::vector<std::pair<double, double>> pairs{
      {f.linear[0] * 1e6, 1.023099495182e-3},
      {f.linear[1] * 1e6, 7.435037777640e-3},
      {f.normal[0] * 1e12, 5.66295072456799e-4},
      {f.normal[1] * 1e12, 6.095129420020747e-4},
      {in_layer.shear * 1e12, 1.834113595826e-3},
      {in_layer.coupling.low * 1e12, -1.017023854135421e-4},
      {in_layer.shear_coupling[0] * 1e12, -3.427843350651909e-5},
      {in_layer.shear_coupling[1] * 1e12, 4.840568372012957e-5}};
  for (const auto& [ours, published] : pairs) EXPECT_NEAR(ours / published, 1, 1e-9);
}

TEST(Ssic, ReproducesKnownIndicesAndStrengths) {
  const TensorCriterion ssic = ssic_of(card_of(mg94_toml()));
  EXPECT_NEAR(ssic.index(plane(10, 10, 10)), 0.617007080211, 1e-11);
  EXPECT_NEAR(ssic.index(plane(20, -15, 8)), 0.629683729512, 1e-11);
  EXPECT_NEAR(ssic.index(plane(-30, -30, 5)), 0.703740912560, 1e-11);
  EXPECT_NEAR(ssic.index(plane(-10, 20, -12)), 0.936398045748, 1e-11);
  EXPECT_NEAR(1 / ssic.index(plane(1, 1, 0)), 25.2261, 1e-4);
  EXPECT_NEAR(1 / ssic.index(plane(-1, -1, 0)), 44.0039, 1e-4);
  const auto misfits = input_misfits(ssic);
  EXPECT_NEAR(misfits.at(0).on_surface, 22.96e6, 1e4);
  EXPECT_NEAR(misfits.at(1).on_surface, 32.55e6, 1e4);
}

TEST(Ssic, EachSlopeFormGivesTheSameCoupling) {
  for (const auto& [lambda, slope] :
       {std::pair(lambda1, -7.851264), {lambda2, 0.0963895}, {lambda3, 1.945021}, {lambda4, 0.298062}}) {
    Card card = card_of(mg94_toml());
    card.set(lambda, slope, Provenance::measured);
    EXPECT_TRUE(refuses([&] { ssic_tensor(card); }, {"both set the interaction"}));
    card.unset(S45p);
    card.unset(S45n);
    EXPECT_NEAR(ssic_tensor(card).planes[0].coupling.low * 1e12 / -1.017023854135421e-4, 1, 1e-5);
  }
}

TEST(Ssic, MuIsTheSlopeAtPureShearInEveryPlane) {
  constexpr std::array kSlopes{mu1112, mu2212, mu2223, mu3323, mu1113, mu3313};
  for (std::size_t i = 0; i < kSlopes.size(); ++i) {
    Card card = card_of(mg94_toml());
    for (const Property strength : {Zt, Zc, S23, S13}) card.set(strength, 12e6, Provenance::measured);
    card.set(kSlopes.at(i), -0.1, Provenance::measured);
    Stress stress{};
    constexpr double kStep = 1e3;
    stress.at(kPlaneAxes.at(i / 2).at(i % 2)) = kStep;
    stress.at(3 + i / 2) = card[kPositiveStrength.at(3 + i / 2)] - 0.1 * kStep;
    EXPECT_NEAR(ssic_of(card).index(stress), 1, 1e-7) << i;
  }
}

TEST(Ssic, DefaultFromTwoStrengthsIsInsideTheBiaxialFailures) {
  const std::string two = "[strength]\nXt = \"40.29 MPa\"\nYt = \"31.13 MPa\"";
  const TensorCriterion safe = ssic_of(card_of(two));
  EXPECT_GE(safe.index(plane(-20.8, 20.8, 0)), 1);
  EXPECT_GE(safe.index(plane(25.2, 25.2, 0)), 1);
  const TensorCriterion study = ssic_of(card_of("recipe = \"study\"\n" + two));
  EXPECT_NEAR(study.index(plane(10, -20, 5)), std::hypot(10 / 40.29, 20 / 31.13, 5 / 31.13), 1e-12);
}

TEST(Ssic, RefusesAnOpenSurfaceByItsConstant) {
  const std::string strengths = mg94_toml().substr(0, mg94_toml().find("S45p"));
  EXPECT_TRUE(
      refuses([&] { ssic_tensor(card_of(strengths + "[interaction]\nmu1112 = -0.01\nmu2212 = -0.73")); },
              {"card.toml:9", "mu2212 = -0.73", "open"}));
  EXPECT_TRUE(refuses([&] { ssic_tensor(card_of(strengths + "S45p = \"12 MPa\"\nS45n = \"12 MPa\"")); },
                      {"S45p", "S45n", "open"}));
  EXPECT_TRUE(refuses([&] { ssic_tensor(card_of(strengths + "S45p = \"20 MPa\"")); }, {"pair"}));
}

TEST(Ssic, ClosureTestAgreesWithTheFormulaAlongRays) {
  std::mt19937 random(3);
  int open_count = 0;
  for (int trial = 0; trial < 200; ++trial) {
    const Card card = random_card(random);
    StrengthTensor f = ssic_tensor(card);
    for (std::size_t p = 0; p < 3; ++p) {
      const double coupling = coupling_from_tsai_wu(f, p, normal(random, 0.35));
      f.planes.at(p).coupling = {coupling, coupling};
      for (std::size_t side = 0; side < 2; ++side) {
        f.planes.at(p).shear_coupling.at(side) =
            normal(random, 0.3) * std::sqrt(f.planes.at(p).shear * f.normal.at(kPlaneAxes.at(p).at(side)));
      }
    }
    const auto fails_along = [&](const Stress& s) {
      double linear = 0;
      double square = 0;
      for (std::size_t p = 0; p < 3; ++p) {
        const double a = s.at(kPlaneAxes.at(p)[0]);
        const double b = s.at(kPlaneAxes.at(p)[1]);
        const double t = std::abs(s.at(3 + p));
        const auto& terms = f.planes.at(p);
        linear += f.linear.at(p) * s.at(p);
        square += f.normal.at(p) * s.at(p) * s.at(p) + terms.shear * t * t +
                  2 * (terms.coupling.low * a * b + terms.shear_coupling[0] * a * t +
                       terms.shear_coupling[1] * b * t);
      }
      return square > 0 && linear + std::sqrt(square) > 0;
    };
    if (const auto direction = open_direction(f)) {
      ++open_count;
      EXPECT_FALSE(fails_along(*direction));
    } else {
      for (int ray = 0; ray < 1000; ++ray) ASSERT_TRUE(fails_along(random_stress(random)));
    }
  }
  EXPECT_GT(open_count, 30);
  EXPECT_LT(open_count, 170);
}

TEST(Surface, IsWatertightOutwardAndOnTheEnvelope) {
  std::mt19937 random(4);
  const TensorCriterion ssic = ssic_of(random_card(random));
  for (const Triple triple : {Triple{0, 1, 3}, Triple{2, 1, 0}, Triple{3, 4, 5}}) {
    const Surface surface = envelope_surface(ssic, triple, 7);
    std::map<std::pair<std::size_t, std::size_t>, int> edges;
    for (const auto& t : surface.triangles) {
      for (std::size_t k = 0; k < 3; ++k) ++edges[{t.at(k), t.at((k + 1) % 3)}];
      const auto &a = surface.points[t[0]], &b = surface.points[t[1]], &c = surface.points[t[2]];
      EXPECT_GT(a[0] * (b[1] * c[2] - b[2] * c[1]) - a[1] * (b[0] * c[2] - b[2] * c[0]) +
                    a[2] * (b[0] * c[1] - b[1] * c[0]),
                0);
    }
    for (const auto& [edge, count] : edges)
      EXPECT_TRUE(count == 1 && edges.contains({edge.second, edge.first}));
    EXPECT_EQ(surface.points.size() + surface.triangles.size() - edges.size() / 2, 2U);
    for (const auto& point : surface.points) {
      Stress stress{};
      for (std::size_t k = 0; k < 3; ++k) stress.at(triple.at(k)) = point.at(k);
      EXPECT_NEAR(ssic.index(stress), 1, 1e-12);
    }
  }
}

}  // namespace
}  // namespace beadwise::testing
