#include "ingest/file_names.hpp"

#include <glob.h>

#include <algorithm>

#include "core/error.hpp"
#include "core/text.hpp"

namespace beadwise {
namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }

/// Removes a year, month and day, in either order, and a time of day after them.
void drop_date(std::vector<std::string>& words) {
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
    const bool inside = static_cast<unsigned char>(c) >= 0x80 || std::isalnum(c) != 0;
    if (inside && (last == ' ' || is_digit(c) != is_digit(last))) words.emplace_back();
    if (inside && words.back() == "0") words.back().clear();
    if (inside) words.back().push_back(c);
    last = inside ? c : ' ';
  }
  return words;
}

NameMatch match_name(const std::filesystem::path& file, const std::vector<std::vector<std::string>>& labels) {
  std::vector<std::string> words = name_words(file.stem().string());
  drop_date(words);
  struct Hit {
    std::size_t label, end;
  };
  std::vector<Hit> hits;
  for (std::size_t i = 0; i < labels.size(); ++i) {
    const auto found = std::ranges::search(words, labels[i]);
    if (found.empty() || (!hits.empty() && labels[i].size() < labels[hits[0].label].size())) continue;
    if (!hits.empty() && labels[i].size() > labels[hits[0].label].size()) hits.clear();
    hits.push_back({i, static_cast<std::size_t>(found.end() - words.begin())});
  }
  const bool numbered = !words.empty() && is_digit(words.back()[0]) && words.back().size() <= 4;
  if (hits.size() > 1 && numbered)
    std::erase_if(hits,
                  [&](const Hit& hit) { return hit.end == words.size() && labels[hit.label].size() == 1; });
  if (hits.size() != 1) return {.ambiguous = hits.size() > 1};
  return {hits[0].label, numbered && hits[0].end < words.size() ? std::stoul(words.back()) : 0};
}

std::vector<std::filesystem::path> files_at(const std::filesystem::path& path) {
  std::vector<std::filesystem::path> files;
  std::error_code ignored;
  if (std::filesystem::is_directory(path, ignored)) {
    for (const auto& entry : std::filesystem::directory_iterator(path)) {
      if (entry.is_regular_file() && !entry.path().filename().string().starts_with('.'))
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
