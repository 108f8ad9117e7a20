#include "io/text_reader.hpp"

#include "ingest/tables/stress_table.hpp"
#include "tests/support/helpers.hpp"

namespace beadwise::testing {
namespace {

std::string text_of(std::string_view bytes) {
  const Scratch scratch;
  return read_text(scratch.write("t.csv", bytes), std::size_t{1} << 20U);
}

std::string rows_of_numbers(std::size_t count) {
  std::string rows;
  while (count-- > 0) rows += "12.5,0.25,31.75\r\n";
  return rows;
}

TEST(TextReader, KeepsASingleSymbolAnywhereInATableOfNumbers) {
  const std::vector<std::pair<std::string, std::string>> utf8_and_windows{
      {"T [°C]", "T [\260C]"},
      {"x [µs]", "x [\265s]"},
      {"s11 [N/mm²]", "s11 [N/mm\262]"},
      {"q [mm³/s]", "q [mm\263/s]"},
      {"±45", "\26145"},
      {"Länge", "L\344nge"},
      {"a – b [mm²]", "a \226 b [mm\262]"},
      {"a…", "a\205"},
      {"Orientation [°],Tension,Section", "Orientation [\260],Tension,Section"}};
  for (const auto& [utf8, windows] : utf8_and_windows) {
    // 3,855 rows end one byte before the first 64 KiB do.
    for (const std::size_t rows_before : {0, 3'855, 10'000}) {
      SCOPED_TRACE(utf8 + " after row " + std::to_string(rows_before));
      const auto table = [&](const std::string& line) {
        return rows_of_numbers(rows_before) + line + "\r\n" + rows_of_numbers(5'000);
      };
      EXPECT_TRUE(text_of(table(utf8)) == table(utf8));
      EXPECT_TRUE(text_of("\xEF\xBB\xBF" + table(utf8)) == table(utf8));
      EXPECT_TRUE(text_of(table(windows)) == table(utf8));
    }
  }
}

TEST(TextReader, ReadsUtf16InEitherByteOrder) {
  std::string little = "\xFF\xFE";
  std::string big = "\xFE\xFF";
  for (const char c : "x [\265m]\r\n" + rows_of_numbers(5'000)) {
    little.append({c, '\0'});
    big.append({'\0', c});
  }
  EXPECT_TRUE(text_of(little) == "x [µm]\r\n" + rows_of_numbers(5'000));
  EXPECT_TRUE(text_of(big) == "x [µm]\r\n" + rows_of_numbers(5'000));
}

TEST(TextReader, RefusesBinaryData) {
  using namespace std::string_literals;
  EXPECT_TRUE(refuses([] { text_of("\x89PNG\r\n\x1A\n\0\0\0\rIHDR"s); }, {"t.csv", "not text"}));
  EXPECT_TRUE(refuses([] { text_of(rows_of_numbers(10'000) + "\0\0\0\1"s); }, {"t.csv", "not text"}));
}

Stress first_stress_of(const std::string& header) {
  const Scratch scratch;
  StressTable table(scratch.write("s.csv", header + "\r\n" + rows_of_numbers(50)), {});
  RowBlock block;
  table.columns().next(block);
  return table.read(block, 0);
}

TEST(TextReader, AUnitInACodePageIsReadRightOrRefused) {
  EXPECT_EQ(first_stress_of("s11 [N/m\262],s22 [N/mm\262],s12 [N/mm\262]"),
            (Stress{12.5, 0.25e6, 0, 31.75e6, 0, 0}));
  // "ｋPa" in Shift-JIS.
  EXPECT_TRUE(
      refuses([] { first_stress_of("s11 [\202\213Pa],s22 [MPa],s12 [MPa]"); }, {"not a unit of stress"}));
}

}  // namespace
}  // namespace beadwise::testing
