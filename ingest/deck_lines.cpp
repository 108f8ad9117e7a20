#include "ingest/deck_lines.hpp"

#include "core/text.hpp"

namespace beadwise {
namespace {

void read_file(const std::filesystem::path& path, const std::filesystem::path& folder, int depth, int& files,
               const DeckLineSink& sink) {
  constexpr int kDeepest = 16;
  constexpr int kMostFiles = 10'000;
  LineReader reader(path);
  for (std::string_view line; reader.next(line);) {
    line = trim(line);
    if (line.empty() || line.starts_with("**")) continue;
    if (!line.starts_with('*')) {
      sink(line, nullptr, reader);
    } else if (const Keyword keyword(line); keyword.name != "INCLUDE") {
      sink(line, &keyword, reader);
    } else {
      if (depth == kDeepest || ++files > kMostFiles)
        throw InputError(reader.where(), "*INCLUDE nests over 16 deep, or names over 10,000 files",
                         "Look for a file that includes itself");
      std::string name = keyword.as_typed("INPUT");
      std::erase(name, '"');
      read_file(folder / name, folder, depth + 1, files, sink);
    }
  }
}

}  // namespace

Keyword::Keyword(std::string_view line) {
  for (const std::string& piece : split(line.substr(1), ',')) {
    const std::size_t equals = std::min(piece.find('='), piece.size());
    const std::string key = plain(piece.substr(0, equals));
    if (name.empty()) name = key;
    parameters_[key] = trim(piece.substr(std::min(equals + 1, piece.size())));
  }
}

std::string Keyword::plain(std::string_view text) {
  std::string result = to_upper(text);
  std::erase(result, ' ');
  return result;
}

void read_deck_lines(const std::filesystem::path& path, const DeckLineSink& sink) {
  int files = 0;
  read_file(path, path.parent_path(), 0, files, sink);
}

}  // namespace beadwise
