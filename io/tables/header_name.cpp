#include "io/tables/header_name.hpp"

#include <algorithm>
#include <array>

#include "core/text.hpp"

namespace beadwise {
namespace {

bool is_word_separator(char c) { return static_cast<unsigned char>(c) < 0x80 && std::isalnum(c) == 0; }

void replace_all(std::string& text, std::string_view from, std::string_view to) {
  for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
}

}  // namespace

std::string name_key(std::string_view name) {
  constexpr std::array<std::string_view, 5> kFiller{"avg", "average", "mean", "the", "of"};
  std::string words = fold(name);
  replace_all(words, "’", "'");
  std::ranges::replace_if(words, is_word_separator, ' ');
  std::string key;
  for (const std::string& word : split(words, ' ')) {
    if (std::ranges::find(kFiller, word) == kFiller.end()) key += word;
  }
  return key;
}

std::optional<DeviationHeader> deviation_of(std::string_view header) {
  std::string text = fold(header);
  const bool percent = text.find('%') != std::string::npos;
  for (const std::string_view spelling : {"s.d.", "+/-", "+-", "±"}) replace_all(text, spelling, " sd ");
  std::ranges::replace_if(text, is_word_separator, ' ');
  std::vector<std::string> words = split(text, ' ');
  const auto remove_words = [&](std::string_view listed) {
    return std::erase_if(words, [&](const std::string& word) { return is_listed(word, listed); }) > 0;
  };
  const bool relative = remove_words("|cv|cov|rsd|variation|");
  const bool standard_error = remove_words("|se|sem|stderr|error|");
  if (!remove_words("|sd|std|stdev|stddev|dev|deviation|") && !relative && !standard_error)
    return std::nullopt;
  remove_words("|standard|coefficient|in|pa|kpa|mpa|gpa|psi|ksi|n|g|mm2|");
  return DeviationHeader{name_key(join(words, " ")), percent, relative || percent, standard_error};
}

std::string bare_unit(std::string_view text) {
  const std::string plain = normalize(text);
  std::string_view unit = trim(plain);
  const auto encloses = [&](char open, char close) {
    return unit.starts_with(open) && unit.ends_with(close);
  };
  if (encloses('[', ']') || encloses('(', ')') || encloses('{', '}'))
    unit = trim(unit.substr(1, unit.size() - 2));
  return std::string(unit);
}

std::vector<HeaderReading> read_header(std::string_view header) {
  constexpr std::size_t kLongestHeader = 200;
  const std::string text(trim(normalize(header.substr(0, kLongestHeader))));
  std::vector<HeaderReading> readings;
  const bool ends_with_symbol =
      !text.empty() && std::string_view("])}%\"").find(text.back()) != std::string::npos;
  for (std::size_t at = text.size(); at-- > 1;) {
    if (!is_word_separator(text[at])) continue;
    const bool bracket = std::string_view("[({").find(text[at]) != std::string_view::npos;
    std::string unit = bracket ? bare_unit(text.substr(at)) : std::string(trim(text.substr(at + 1)));
    if (!bracket) {
      if (unit.find_first_of("[({})]") != std::string::npos) continue;
      if (fold(unit).starts_with("in ")) unit.erase(0, 3);
      replace_all(unit, "_per_", "/");
      replace_all(unit, "_", "/");
    }
    if (bracket || !unit.empty()) readings.push_back({name_key(text.substr(0, at)), unit, bracket});
  }
  // "Strength (%)" must not pass as a strength without a unit.
  if (!ends_with_symbol || readings.empty() || name_key(text) != readings.front().name) {
    readings.insert(readings.begin(), {name_key(text), "", false});
  }
  return readings;
}

}  // namespace beadwise
