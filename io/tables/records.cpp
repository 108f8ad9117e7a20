#include "io/tables/records.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.hpp"
#include "io/tables/csv_text.hpp"

namespace beadwise {
namespace {

std::string cell_text(const Node& value) {
  using enum Node::Kind;
  return value.kind() == number ? format_number(value.number())
         : value.kind() == text ? one_line(value.text())
         : value.kind() == flag ? (value.flag() ? "true" : "false")
                                : "";
}

}  // namespace

std::string records_csv(const Node& records) {
  if (records.items().empty()) return {};
  CsvText csv;
  for (const Node& entry : records.items()[0].entries()) csv.text(entry.key());
  for (const Node& record : records.items()) {
    csv.end_row();
    for (const Node& entry : record.entries()) {
      if (entry.kind() == Node::Kind::number)
        csv.number(entry.number());
      else
        csv.text(entry.kind() == Node::Kind::text ? entry.text() : cell_text(entry));
    }
  }
  return csv.end_row().str();
}

std::vector<std::vector<std::string>> record_cells(std::span<const Node> shown) {
  if (shown.empty()) return {};
  std::vector<std::vector<std::string>> rows(shown.size() + 1);
  for (std::size_t k = 0; k < shown[0].entries().size(); ++k) {
    if (std::ranges::all_of(shown,
                            [&](const Node& record) { return cell_text(record.entries()[k]).empty(); }))
      continue;
    rows[0].push_back(one_line(shown[0].entries()[k].key()));
    for (std::size_t i = 0; i < shown.size(); ++i) rows[i + 1].push_back(cell_text(shown[i].entries()[k]));
  }
  return rows;
}

std::string records_text(const Node& records, std::size_t most) {
  const std::span shown = std::span(records.items()).first(std::min(records.items().size(), most));
  return align_columns(record_cells(shown)) +
         (shown.size() < records.items().size()
              ? fmt::format("  and {} more\n", records.items().size() - most)
              : "");
}

}  // namespace beadwise
