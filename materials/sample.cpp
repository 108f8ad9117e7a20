#include "materials/sample.hpp"

#include <algorithm>
#include <cmath>

#include "io/tables/column_table.hpp"

namespace beadwise {
namespace {

/// What the usual scatter is worth against a sample's, in degrees of freedom. A chosen value.
constexpr double kPriorFreedom = 3;

/// Where ", n = 5" or the like starts in the text, at or after `from`.
struct Clause {
  std::size_t start;  ///< The position of its key.
  std::size_t equals;
};
std::optional<Clause> next_clause(std::string_view text, std::size_t from) {
  const std::size_t equals = text.find('=', from);
  if (equals == std::string_view::npos || equals == 0) return std::nullopt;
  const std::size_t key_end = text.find_last_not_of(' ', equals - 1);
  return Clause{key_end == std::string_view::npos ? 0 : text.find_last_of(" ,;(", key_end) + 1, equals};
}

std::string without_separators(std::string_view text) {
  // A closing bracket belongs to the text only if the text opens it.
  const std::size_t open = text.find('(');
  const bool has_bracket = open < text.find_last_not_of(" ,;(");
  return std::string(trim(text.substr(0, text.find_last_not_of(has_bracket ? " ,;(" : " ,;()") + 1)));
}

/// The text form of a sample as its table.
Node table_of(const Node& value) {
  const std::string_view text = value.text();
  Node table = Node::table();
  const auto add = [&](std::string_view key, std::string entry) {
    table.push(Node(std::move(entry)).placed(value.where()), std::string(key));
  };
  std::optional<Clause> clause = next_clause(text, 0);
  const std::string first = without_separators(text.substr(0, clause ? clause->start : text.size()));
  const auto [mean, spread] = split_spread(first);
  // The unit may stand only after the deviation, as in "12 ± 1.5 MPa", or only after the mean.
  const auto unit_of = [](std::string_view quantity) {
    return std::string(
        quantity.substr(std::min(quantity.find_first_not_of("0123456789., "), quantity.size())));
  };
  add("mean",
      std::string(mean) + (parse_number(mean) && !spread.ends_with('%') ? " " + unit_of(spread) : ""));
  const auto add_deviation = [&, unit = unit_of(table.at("mean").text())](const std::string& deviation) {
    add("sd", parse_number(deviation) ? deviation + " " + unit : deviation);
  };
  if (!spread.empty()) add_deviation(std::string(spread));
  while (clause) {
    const std::optional<Clause> next = next_clause(text, clause->equals + 1);
    const std::string key = fold(text.substr(clause->start, clause->equals - clause->start));
    const std::size_t end = std::max(next ? next->start : text.size(), clause->equals + 1);
    const std::string entry = without_separators(text.substr(clause->equals + 1, end - clause->equals - 1));
    key == "sd" ? add_deviation(entry) : add(key, entry);
    clause = next;
  }
  return std::move(table).placed(value.where());
}

}  // namespace

Scatter usual_scatter(Property property, const SpoolLibrary& library) {
  using enum Property;
  const Scatter& beads = library.flat_scatter;
  const Scatter& welds = library.upright_scatter;
  if (property == Zt) return welds;
  if (property != Yt && property != S12 && property != S13 && property != S23) return beads;
  // No repeated prints are published for these. Torsion tests of printed ABS scatter by 12%, which lies
  // between.
  return {(beads.coupon + welds.coupon) / 2, (beads.print + welds.print) / 2};
}

ValueStatistics statistics_of(const Sample& sample, Property property, const SpoolLibrary& library) {
  const Scatter usual = usual_scatter(property, library);
  const auto count = static_cast<double>(sample.count);
  const auto prints = static_cast<double>(sample.prints);
  const double freedom = is_known(sample.deviation) ? count - 1 : 0;
  const double seen = freedom > 0 ? std::pow(sample.deviation / sample.mean, 2) : 0;
  const double variance = std::max(
      seen, (kPriorFreedom * usual.coupon * usual.coupon + freedom * seen) / (kPriorFreedom + freedom));
  // With several prints, all the scatter that was seen may be between them.
  const double print_variance = std::max(usual.print * usual.print, sample.prints > 1 ? seen : 0);
  const double scatter = std::sqrt(variance + usual.print * usual.print / prints);
  // The tenth percentile is uncertain through the mean, and through the scatter.
  const double drop = std::log(1 / ValueStatistics{1, 0, scatter}.on(Basis::b));
  return {
      sample.mean,
      std::sqrt(print_variance / prints + variance / count + drop * drop / (2 * (kPriorFreedom + freedom))),
      scatter};
}

bool states_sample(const Node& value) {
  if (value.kind() != Node::Kind::text) return value.kind() == Node::Kind::table;
  return value.text().find('=') != std::string::npos || !split_spread(value.text()).second.empty();
}

Sample sample_from(const Node& value, Range possible) {
  constexpr Range kPossibleCount{1, 1e5};
  const Node table = value.kind() == Node::Kind::table ? value : table_of(value);
  for (const Node& entry : table.entries()) {
    if (std::ranges::any_of(all_properties(),
                            [&](const PropertyInfo& info) { return fold(info.name) == fold(entry.key()); }))
      value.refuse("holds a second value", "Give each value on its own");
  }
  table.allow_only({"mean", "sd", "n", "prints"});
  Sample sample{table.at("mean").quantity(Dimension::stress, possible)};
  if (const Node* deviation = table.find("sd")) {
    const bool is_relative = deviation->kind() == Node::Kind::text && deviation->text().ends_with('%');
    sample.deviation = is_relative ? sample.mean * deviation->quantity(Dimension::ratio, {0, 1})
                                   : deviation->quantity(Dimension::stress, {0, sample.mean});
    sample.count = kAssumedCount;
  }
  for (const auto& [key, member] : {std::pair("n", &Sample::count), {"prints", &Sample::prints}}) {
    const Node* number = table.find(key);
    if (number == nullptr) continue;
    sample.*member = number->count();
    require_within(static_cast<double>(sample.*member), kPossibleCount, Dimension::ratio, key, value.where());
  }
  if (sample.prints > sample.count) value.refuse("has more prints than specimens", "Correct n or prints");
  return sample;
}

}  // namespace beadwise
