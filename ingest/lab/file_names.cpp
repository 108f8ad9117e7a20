#include "ingest/lab/file_names.hpp"

#include <glob.h>

#include <algorithm>
#include <span>

#include "core/error.hpp"
#include "core/text.hpp"
#include "io/output/output_record.hpp"

namespace beadwise {
namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }

bool is_among(const std::vector<std::string>& words, std::size_t i, std::string_view listed) {
  return i < words.size() && is_listed(words[i], listed);
}

constexpr std::string_view kPrintWords = "|print|run|job|build|";
constexpr std::string_view kSpecimenWords = "|specimen|sample|coupon|replicate|rep|trial|probe|";
constexpr std::string_view kFileWords =
    "|?|log|sensor|sensors|force|tensile|test|data|raw|rawdata|export|result|results|no|s|";

/// The index of the word that is most likely the print's number: a number after a word such as "print", or
/// else the first that does not follow a word such as "specimen", or else the first. `words.size()` if there
/// is no number.
std::size_t print_number_at(const std::vector<std::string>& words) {
  std::pair<int, std::size_t> best{0, words.size()};
  for (std::size_t i = 0; i < words.size(); ++i) {
    const int rank = is_among(words, i - 1, kPrintWords) ? 3 : is_among(words, i - 1, kSpecimenWords) ? 1 : 2;
    if (is_digit(words[i][0]) && rank > best.first) best = {rank, i};
  }
  return best.second;
}

/// Whether the words [begin, end) are only part of a longer name, as the label "PLA" is in "PLA-CF".
bool is_part_of_longer_name(const std::vector<std::string>& words, std::size_t begin, std::size_t end) {
  const auto is_number = [](const std::string& word) { return is_digit(word[0]); };
  const auto continues = [&](std::size_t i) {
    return i < words.size() && !is_number(words[i]) && !is_among(words, i, kPrintWords) &&
           !is_among(words, i, kSpecimenWords) && !is_among(words, i, kFileWords);
  };
  return std::ranges::none_of(std::span(words).subspan(begin, end - begin), is_number) &&
         (continues(begin - 1) || continues(end));
}

/// Replaces the words of a date, with its year first or last, and of a time of day after it by "?".
void mask_date(std::vector<std::string>& words) {
  const auto within = [&](std::size_t i, long low, long high) {
    return i < words.size() && is_digit(words[i][0]) && words[i].size() <= 8 && std::stol(words[i]) >= low &&
           std::stol(words[i]) <= high;
  };
  for (std::size_t i = 0; i + 2 < words.size(); ++i) {
    const bool year_first = within(i, 1990, 2100) && within(i + 2, 1, 31);
    if (!within(i + 1, 1, 31) || !(year_first || (within(i, 1, 31) && within(i + 2, 1990, 2100)))) continue;
    const bool timed = within(i + 3, 0, 23) && within(i + 4, 0, 59) && within(i + 5, 0, 59);
    std::fill_n(words.begin() + static_cast<std::ptrdiff_t>(i), timed ? 6 : 3, "?");
    return;
  }
}

}  // namespace

std::vector<std::string> name_words(std::string_view name) {
  std::vector<std::string> words;
  char last = ' ';
  for (const char c : fold(name)) {
    const bool inside = static_cast<unsigned char>(c) >= 0x80 || std::isalnum(c) != 0 || c == '+';
    if (inside && (last == ' ' || is_digit(c) != is_digit(last))) words.emplace_back();
    if (inside && words.back() == "0") words.back().clear();
    if (inside) words.back().push_back(c);
    last = inside ? c : ' ';
  }
  return words;
}

NameMatch match_name(const std::filesystem::path& file, const std::vector<std::vector<std::string>>& labels) {
  std::vector<std::string> words = name_words(file.stem().string());
  mask_date(words);
  if (!words.empty() && is_among(words, words.size() - 1, "|copy|kopie|copie|"))
    return {.problem = "its name says that it is a copy"};
  struct Hit {
    std::size_t label, begin, end;
  };
  std::vector<Hit> hits;
  const std::size_t print_number = print_number_at(words);
  for (std::size_t i = 0; i < labels.size(); ++i) {
    const bool numeric = is_digit(labels[i][0][0]);
    const auto found = std::ranges::search(std::span(words).subspan(numeric ? print_number : 0), labels[i]);
    if (found.empty() || (!hits.empty() && labels[i].size() < labels[hits[0].label].size())) continue;
    const auto begin = static_cast<std::size_t>(&found.front() - words.data());
    if ((numeric && begin != print_number) || is_part_of_longer_name(words, begin, begin + found.size()))
      continue;
    if (!hits.empty() && labels[i].size() > labels[hits[0].label].size()) hits.clear();
    hits.push_back({i, begin, begin + found.size()});
  }
  if (hits.size() != 1)
    return {.problem = hits.empty() ? "its name holds no label of the sheet"
                                    : "its name fits several rows of the sheet"};
  NameMatch match{hits[0].label};
  for (std::size_t i = 0; i < words.size() && !match.number; ++i) {
    const bool outside = i < hits[0].begin || i >= hits[0].end;
    if (outside && is_digit(words[i][0]) && words[i].size() <= 4 &&
        (i + 1 == words.size() || is_among(words, i - 1, kSpecimenWords)))
      match.number = std::stoul(words[i]);
  }
  return match;
}

std::vector<std::filesystem::path> files_at(const std::filesystem::path& path) {
  std::vector<std::filesystem::path> files;
  std::error_code ignored;
  if (std::filesystem::is_directory(path, ignored)) {
    for (const auto& entry : std::filesystem::directory_iterator(path)) {
      if (entry.is_regular_file() && !entry.path().filename().string().starts_with('.') &&
          !is_backup(entry.path()))
        files.push_back(entry.path());
    }
  } else if (std::filesystem::exists(path, ignored) || path.string().find('*') == std::string::npos) {
    return {path};
  } else if (glob_t found{}; ::glob(path.c_str(), 0, nullptr, &found) == 0) {
    files.assign(found.gl_pathv, found.gl_pathv + found.gl_pathc);
    ::globfree(&found);
  }
  if (files.empty()) throw InputError({path.string()}, "there are no such files", "Check the path");
  std::ranges::sort(files);
  return files;
}

}  // namespace beadwise
