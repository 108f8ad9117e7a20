#include "ingest/tables/stress_table.hpp"
#include "materials/tables/coupon_file.hpp"
#include "tests/support/helpers.hpp"

namespace beadwise::testing {
namespace {

CouponTable coupons_of(std::string_view text, const TableOptions& options = {}) {
  const Scratch scratch;
  return read_coupons(scratch.write("t.csv", text), {options});
}

std::vector<Stress> stresses_of(std::string_view text, const TableOptions& options = {}) {
  const Scratch scratch;
  StressTable table(scratch.write("s.csv", text), options);
  std::vector<Stress> stresses;
  for (RowBlock block; table.columns().next(block);) {
    for (std::size_t row = 0; row < block.size(); ++row) stresses.push_back(table.read(block, row));
  }
  return stresses;
}

std::string utf16(std::string_view ascii) {
  std::string wide = "\xFF\xFE";
  for (const char c : ascii) wide.append({c, '\0'});
  return wide;
}

const std::string kHeader = "Layer Height [mm],Nozzle [mm],Print Speed [mm/min],Angle [deg],Strength [MPa]\n";

TEST(CouponTable, ReadsTheSameCouponHoweverItWasSaved) {
  const std::vector<std::string> spellings{
      kHeader + "0.2,0.4,2400,90,31.5",
      "\xEF\xBB\xBF" + kHeader + "\"0.2\",\"0.4\",\"2,400\",\"90\",\"31.5\"\r\n,,,,\r\n",
      utf16(kHeader + "0.2,0.4,2400,90,31.5\r\n"),
      "Layer height [mm];Nozzle diameter [mm];Print speed [mm/min];Orientation [\xB0];Tensile strength "
      "[N/mm\xB2]\r"
      "0,2;0,4;2.400;90;31,5\r",
      "Tests of June, second series\n\nsep=;\nLAYER HEIGHT (MM);NOZZLE (MM);SPEED (MM/S);ANGLE;UTS "
      "(MPA);\n\n0,2;0,4;40;-90;31,5;",
      "uts_psi\traster_angle_deg\tspeed_mm_s\tnozzle_mm\tlayer_µm\n4568.68874\t270\t40\t0.4\t200\n",
      "layer, nozzle, speed, angle, strength\nmm, mm, m/min, deg, GPa\n0.2, 0.4, 2.4, 90, 0.0315\n",
      "layer,nozzle,speed,angle,strength\n# a comment, with a comma\n0.2 mm,400um,40 mm/s,90°,31.5 MPa\n",
      "layer  nozzle  speed  angle  strength\n0.2  0.4  2400  90  31.5\n",
  };
  for (const std::string& text : spellings) {
    SCOPED_TRACE(text);
    const CouponTable table = coupons_of(text);
    ASSERT_EQ(table.coupons.size(), 1U);
    const Coupon& coupon = table.coupons[0];
    EXPECT_NEAR(coupon.setting.layer_height, 0.2e-3, 1e-12);
    EXPECT_NEAR(coupon.setting.nozzle, 0.4e-3, 1e-12);
    EXPECT_NEAR(coupon.setting.speed, 0.04, 1e-12);
    EXPECT_NEAR(coupon.setting.angle, 90 * kDegree, 1e-12);
    EXPECT_NEAR(coupon.strength, 31.5e6, 1);
  }
}

TEST(CouponTable, ColumnMapNamesHeadersAndUnits) {
  const std::string text = "Schicht,Nozzle [mm],v,Angle,Rm,Force [N]\n0.2,0.4,400,0,31.5,1200\n";
  EXPECT_TRUE(refuses([&] { coupons_of(text); }, {"t.csv:2", "Force [N]", "`columns`"}));
  const CouponTable table = coupons_of(
      text,
      {{{"layer_height", "schicht"}, {"speed", "v [mm/min]"}, {"strength", "Rm [MPa]"}, {"force", "none"}}});
  EXPECT_NEAR(table.coupons.at(0).setting.speed, 0.4 / 60, 1e-12);
  EXPECT_FALSE(is_known(table.coupons.at(0).force));
}

TEST(CouponTable, ReportsEveryRowAndValueLeftOutByItsLine) {
  const CouponTable table = coupons_of(
      "Layer Height [mm],Nozzle [mm],Print Speed [mm/min],Angle [deg],Strength [MPa],Notes\r\n"
      "0.2,0.4,2400,0,38,\"two\r\nlines\"\r\n\r\n-0.2,0.4,2400,0,38\r\n0.2,0.4,2400,0,-38\r\n0.2,0.4,2400,0,"
      "39\r\n");
  EXPECT_EQ(table.coupons.size(), 3U);
  EXPECT_EQ(table.findings.at(0).where.line, 5U);
  EXPECT_EQ(table.findings.at(0).message, "layer_height -0.2 mm is impossible; row left out");
  EXPECT_EQ(table.findings.at(1).where.line, 6U);
  EXPECT_FALSE(is_known(table.coupons[1].strength));
}

TEST(CouponTable, ARowOfMeansIsNotACoupon) {
  const CouponTable table =
      coupons_of("id," + kHeader + "a,0.2,0.4,2400,0,38\nb,0.2,0.4,2400,0,40\nMean,0.2,0.4,2400,0,39");
  EXPECT_EQ(table.coupons.size(), 2U);
  EXPECT_EQ(table.findings.at(0).where.line, 4U);
}

TEST(CouponTable, RefusesWhatItCouldMisread) {
  const auto reading = [](const std::string& text) { return [=] { coupons_of(text); }; };
  EXPECT_TRUE(refuses(reading(kHeader + "0,2,0,4,2400,90,31,5"), {"t.csv:2", "8 cells"}));
  EXPECT_TRUE(refuses(reading(kHeader + "0.2,0.4,2400,0,\"38\n0.2,0.4,2400,0,39\n"), {"t.csv:2", "quote"}));
  EXPECT_TRUE(refuses(reading(kHeader + "0.2,0.4,2400,0,38000000"), {"t.csv:2", "most values"}));
  EXPECT_TRUE(
      refuses(reading("layer,nozzle,speed,angle,strength [N]\n0.2,0.4,40,0,38"), {"not a unit of stress"}));
  EXPECT_TRUE(refuses(reading("layer,nozzle,speed,angle,uts,strength\n0.2,0.4,40,0,38,36"), {"both"}));
  EXPECT_TRUE(refuses(reading("layer,nozzle,speed,angle,uts\n0.2,0.4,300,0,38"), {"\"speed\" has no unit"}));
  EXPECT_TRUE(refuses(reading(kHeader), {"no rows"}));
  EXPECT_TRUE(refuses(reading(""), {"empty"}));
}

TEST(StressTable, ReadsComponentsByNameInAnyOrder) {
  EXPECT_EQ(stresses_of("id,S13,S23,S12,S33,S22,S11\na,6,5,4,3,2,1"),
            std::vector{in_mpa({1, 2, 3, 4, 5, 6})});
  EXPECT_EQ(stresses_of("σ11 [kPa];s22_mpa;t12 (GPa)\n1000;−2,5;0,5"),
            std::vector{in_mpa({1, -2.5, 0, 500, 0, 0})});
}

TEST(StressTable, NeverTurnsAFaultIntoANumber) {
  const auto reading = [](const std::string& text) { return [=] { stresses_of(text); }; };
  EXPECT_TRUE(refuses(reading("s11,s22,s12\n1,2,3\n1,nan,3"), {"s.csv:3", "not a number"}));
  EXPECT_TRUE(refuses(reading("s11,s22,s12\n1,2,3\n1,2"), {"s.csv:3", "s12 is empty"}));
  EXPECT_TRUE(refuses(reading("s11,s22,s12\n#N/A,#N/A,#N/A"), {"s.csv:2"}));
  EXPECT_TRUE(refuses(reading("s11,s22,s33,s12,s23\n1,2,3,4,5"), {"s13"}));
  EXPECT_TRUE(refuses(reading("s11;s22;s12\n1,200;2;3"), {"s.csv:2", "`decimal`"}));
  EXPECT_EQ(stresses_of("s11;s22;s12\n1,200;2;3", {.decimal_mark = DecimalMark::comma}).at(0)[0], 1.2e6);
}

TEST(StressTable, KeepsRowsWholeAcrossBlocks) {
  std::string text = "note,s11 [MPa],s22 [MPa],s12 [MPa]\r\n";
  constexpr std::size_t kRows = 60'000;
  for (std::size_t i = 0; i < kRows; ++i) text += "\"a\nb\"," + std::to_string(i) + ",0.5,0\r\n";
  const std::vector<Stress> stresses = stresses_of(text);
  ASSERT_EQ(stresses.size(), kRows);
  for (std::size_t i = 0; i < kRows; ++i) ASSERT_EQ(stresses[i][0], static_cast<double>(i) * kMegapascal);
  EXPECT_TRUE(refuses([&] { stresses_of(text + "c,x,0,0"); }, {"s.csv:120002"}));
}

}  // namespace
}  // namespace beadwise::testing
