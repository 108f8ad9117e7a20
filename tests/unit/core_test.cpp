#include "core/parallel.hpp"
#include "io/json_text.hpp"
#include "io/output/output_files.hpp"
#include "io/tables/csv_text.hpp"
#include "io/toml_text.hpp"
#include "tests/support/helpers.hpp"

namespace beadwise::testing {
namespace {

TEST(Number, ReadsSpellingsThatPeopleUse) {
  for (const char* text : {"1234.5", "1234,5", "1,234.5", "1.234,5", "1 234,5", "1\u00a0234,5", "1'234.5",
                           "+1234.5", "1.2345e3", "1,2345E+03", "１２３４.５"}) {
    for (const DecimalMark mark : {DecimalMark::point, DecimalMark::comma, DecimalMark::unknown}) {
      EXPECT_EQ(parse_number(text, mark), 1234.5) << text;
    }
  }
  EXPECT_EQ(parse_number("−0,125"), -0.125);
}

TEST(Number, ThreeDigitsAfterAMarkNeedEvidence) {
  EXPECT_EQ(parse_number("1,200", DecimalMark::point), 1200);
  EXPECT_EQ(parse_number("1,200", DecimalMark::comma), 1.2);
  EXPECT_EQ(parse_number("1.200", DecimalMark::comma), 1200);
  EXPECT_EQ(parse_number("1.200"), 1.2);
  EXPECT_FALSE(parse_number("1,200"));
  EXPECT_FALSE(parse_number("1.200", DecimalMark::unknown));
}

TEST(Number, RefusesWhatIsNotOne) {
  for (const char* text :
       {"", "nan", "inf", "1e999", "1.2.3", "12,34,56", "--1", "1 2", "ca. 5", "5-", "(5)", "."}) {
    EXPECT_FALSE(parse_number(text, DecimalMark::point)) << text;
  }
}

TEST(Number, RoundsDownAndKeepsRoundValues) {
  EXPECT_EQ(round_down(0.99999, 3), 0.999);
  EXPECT_EQ(round_down(40.29e6, 4), 40.29e6);
  EXPECT_EQ(round_down(0.35, 4), 0.35);
}

TEST(Units, ConvertToSi) {
  const auto si = [](const char* text, Dimension dimension) {
    return parse_quantity(text, dimension, "x", {});
  };
  EXPECT_NEAR(si("2400 mm/min", Dimension::speed), 0.04, 1e-15);
  EXPECT_NEAR(si("40MM/S", Dimension::speed), 0.04, 1e-15);
  EXPECT_NEAR(si("230 °C", Dimension::temperature), 503.15, 1e-12);
  EXPECT_NEAR(si("446 °F", Dimension::temperature), 503.15, 1e-9);
  EXPECT_NEAR(si("230C", Dimension::temperature), 503.15, 1e-9);
  EXPECT_NEAR(si("200 µm", Dimension::length), 2e-4, 1e-18);
  EXPECT_NEAR(si("0,2 Mm", Dimension::length), 2e-4, 1e-18);
  EXPECT_NEAR(si("500 g", Dimension::force), 4.903325, 1e-12);
  EXPECT_NEAR(si("1 ksi", Dimension::stress), 6894757.293, 1e-2);
  EXPECT_NEAR(si("90 deg", Dimension::angle), std::numbers::pi / 2, 1e-14);
  EXPECT_NEAR(si("96 %", Dimension::ratio), 0.96, 1e-15);
  for (const char* text : {"40 MPa", "40 mpa", "40 mPa", "40 N/mm²", "0.04 GPa", "4e1MPa"}) {
    EXPECT_NEAR(si(text, Dimension::stress), 40e6, 1e-6) << text;
  }
}

TEST(Units, RefuseWrongMissingAndReciprocalUnits) {
  const auto speed = [](const char* text) {
    return [=] { parse_quantity(text, Dimension::speed, "speed", {"a.toml", 7}); };
  };
  EXPECT_TRUE(refuses(speed("40 mm"), {"a.toml:7", "not a unit of speed"}));
  EXPECT_TRUE(refuses(speed("40 s/mm"), {"not a unit of speed"}));
  EXPECT_TRUE(refuses(speed("40"), {"no unit", "40 mm/s"}));
  EXPECT_TRUE(refuses(speed("2,400 mm/min"), {"decimal comma or a thousands comma"}));
  EXPECT_FALSE(find_unit("%", Dimension::angle));
}

TEST(Documents, TextSurvivesTomlAndJson) {
  const std::string awkward = "a \"quoted\" \\ <b>\nnew line\t'σ'";
  const Node original = Node::table(
      {{"name", awkward}, {"inner", Node::table({{"odd key", Node::list(std::vector{0.1, 1e-9})}})}});
  for (const Node& copy : {parse_toml(to_toml(original), "a"), parse_json(to_json(original), "a")}) {
    EXPECT_EQ(copy.at("name").text(), awkward);
    EXPECT_EQ(copy.at("inner").at("odd key").numbers(), (std::vector{0.1, 1e-9}));
  }
}

TEST(Documents, ErrorsPointAtTheLine) {
  EXPECT_TRUE(refuses([] { parse_toml("a = 1\nb = 2", "f.toml").allow_only({"a"}); },
                      {"f.toml:2", "unknown key \"b\""}));
  EXPECT_TRUE(refuses([] { parse_toml("a = 1\nA = 2", "f.toml").allow_only({"a"}); }, {"f.toml:2", "twice"}));
  EXPECT_TRUE(refuses([] { parse_toml("\na = 2 mm", "f.toml"); }, {"f.toml:2", "not valid TOML"}));
  EXPECT_TRUE(refuses([] { (void)parse_json("{\n\"a\": 1\n}", "f.json").at("a").text(); }, {"f.json:2"}));
  EXPECT_TRUE(refuses([] { parse_json(std::string(100'000, '['), "f.json"); }, {"nest"}));
  EXPECT_TRUE(refuses([] { parse_toml("version = 2", "f.toml").require_version(1); }, {"newer"}));
}

TEST(Csv, TextNeverBecomesAFormula) {
  CsvText csv;
  csv.text("=1+1")
      .echo("-2+3", DecimalMark::point)
      .echo("-2,5", DecimalMark::comma)
      .echo("007", DecimalMark::point);
  csv.text("a,\"b\"").number(kMissing).end_row();
  EXPECT_EQ(csv.str(), "'=1+1,'-2+3,-2.5,007,\"a,\"\"b\"\"\",\n");
}

TEST(OutputFiles, ChangeNothingUntilCommitted) {
  const Scratch scratch;
  const auto path = scratch.write("a.txt", "old");
  OutputFiles().write(path, "abandoned");
  EXPECT_EQ(scratch.read("a.txt"), "old");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(scratch / ""), {}), 1);
  OutputFiles files;
  files.write(path, "new");
  files.commit();
  EXPECT_EQ(scratch.read("a.txt"), "new");
}

TEST(OutputFiles, KeepInputsAndOtherPeoplesFiles) {
  const Scratch scratch;
  OutputFiles clash;
  clash.protect(scratch.write("in.csv", "data"));
  clash.write(scratch / "./in.csv", "result");
  EXPECT_TRUE(refuses([&] { clash.commit(); }, {"would replace an input"}));
  OutputFiles files;
  files.retire(scratch.write("ours.inp", "** Written by beadwise"));
  files.retire(scratch.write("theirs.inp", "*MATERIAL"));
  files.commit();
  EXPECT_FALSE(exists(scratch / "ours.inp"));
  EXPECT_TRUE(exists(scratch / "theirs.inp"));
}

TEST(Parallel, PassesOnTheFirstFailure) {
  const auto task = [](std::size_t i) {
    if (i >= 37) throw InputError({"row", i}, "bad", "Fix it");
  };
  EXPECT_TRUE(refuses([&] { parallel_for(1000, task); }, {"row:37:"}));
}

}  // namespace
}  // namespace beadwise::testing
