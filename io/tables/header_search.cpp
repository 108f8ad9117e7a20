#include "io/tables/header_search.hpp"

#include <algorithm>
#include <utility>

#include "core/choice.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "io/tables/row_parser.hpp"
#include "io/tables/workbook.hpp"

namespace beadwise {

HeaderRow find_header(std::string_view text, const HeaderScore& score, std::string_view separators) {
  constexpr std::size_t kHeadBytes = std::size_t{64} * 1024;
  constexpr std::size_t kMostTitleRows = 200;
  HeaderRow best;
  std::pair<int, std::size_t> best_rank{-1, 0};  // The score, then the number of cells.
  for (const char candidate : separators) {
    if (candidate != ',' && text.find(candidate) == std::string::npos) continue;
    // Spaces also stand inside names, so they separate only where nothing else does.
    if (candidate == ' ' && best.score > 1) continue;
    const RowBlock head = RowParser(candidate).parse(text.substr(0, kHeadBytes), true);
    for (std::size_t row = 0; row < std::min(head.size(), kMostTitleRows); ++row) {
      const int rating = score(head.cells(row));
      const std::pair rank(rating, rating == 0 && candidate != ' ' ? head.width(row) : 0);
      if (rank <= best_rank) continue;
      best_rank = rank;
      best = {rating, candidate, head.cells(row), head.line(row)};
    }
  }
  return best;
}

std::string read_table_sheet(const std::filesystem::path& workbook, const HeaderScore& score,
                             const std::string& wanted) {
  const std::vector<Sheet> sheets = read_workbook(workbook);
  if (!wanted.empty()) return choose(sheets, wanted, "sheet", {workbook.string()}).text;
  std::vector<int> ratings;
  ratings.reserve(sheets.size());
  for (const Sheet& sheet : sheets) ratings.push_back(find_header(sheet.text, score, ",").score);
  const auto best = std::ranges::max_element(ratings);
  // A chosen threshold: a lower one asks the user more often, a higher one may pick a sheet that was not
  // meant.
  constexpr double kRivalShareOfBest = 0.75;
  std::vector<std::string> rivals;
  for (std::size_t i = 0; i < sheets.size(); ++i) {
    if (ratings[i] > 0 && ratings[i] >= kRivalShareOfBest * *best) rivals.push_back(quote(sheets[i].name));
  }
  if (rivals.size() > 1)
    throw InputError({workbook.string()}, "the sheets " + join(rivals) + " each hold such a table",
                     "Choose one with " + parameter("sheet"));
  return sheets[static_cast<std::size_t>(best - ratings.begin())].text;
}

}  // namespace beadwise
