#include "ingest/fea/deck_lines.hpp"

#include <algorithm>

#include "core/number.hpp"
#include "core/text.hpp"
#include "io/line_reader.hpp"

namespace beadwise {
namespace {

namespace fs = std::filesystem;

void read_file(const fs::path& path, int depth, std::vector<fs::path>& files, const DeckLineSink& sink) {
  // Chosen limits, which stop a deck that includes itself.
  constexpr int kDeepest = 16;
  constexpr std::size_t kMostFiles = 10'000;
  files.push_back(path);
  const std::string file = path.string();
  LineReader reader(path);
  for (std::string_view line; reader.next(line);) {
    line = trim(line);
    if (line.empty() || line.starts_with("**")) continue;
    if (!line.starts_with('*')) {
      sink({line, nullptr, file, reader.number()});
    } else if (const Keyword keyword(line); keyword.name != "INCLUDE") {
      sink({line, &keyword, file, reader.number()});
    } else {
      if (depth == kDeepest || files.size() > kMostFiles)
        throw InputError(reader.where(), "*INCLUDE nests over 16 deep, or names over 10,000 files",
                         "Look for a file that includes itself");
      read_file(files.front().parent_path() / keyword.as_typed("INPUT"), depth + 1, files, sink);
    }
  }
}

}  // namespace

Keyword::Keyword(std::string_view line)
    : name(plain(line.substr(1, line.find(',') - 1))), typed_name(trim(line.substr(0, line.find(',')))) {
  std::vector<std::string> pieces;
  bool in_quotes = false;
  for (const char c : line.substr(std::min(line.find(','), line.size()))) {
    in_quotes = in_quotes != (c == '"');
    if (c == ',' && !in_quotes) {
      pieces.emplace_back();
    } else {
      pieces.back().push_back(c);
    }
  }
  for (const std::string& piece : pieces) {
    const std::size_t equals = std::min(piece.find('='), piece.size());
    const std::string key(trim(piece.substr(0, equals)));
    if (!key.empty())
      parameters.push_back(
          {plain(key), key, std::string(trim(piece.substr(std::min(equals + 1, piece.size()))))});
  }
}

std::string Keyword::plain(std::string_view text) {
  std::string result = to_upper(text);
  std::erase_if(result, [](char c) { return c == ' ' || c == '\t' || c == '"'; });
  return result;
}

bool Keyword::has(std::string_view key) const {
  return std::ranges::count(parameters, key, &Parameter::key) > 0;
}

std::string Keyword::as_typed(std::string_view key) const {
  const auto found = std::ranges::find(parameters, key, &Parameter::key);
  std::string value = found == parameters.end() ? "" : found->typed_value;
  std::erase(value, '"');
  return value;
}

void Keyword::set(std::string_view key, std::string_view value) {
  if (!has(plain(key))) parameters.push_back({plain(key), std::string(key)});
  std::ranges::find(parameters, plain(key), &Parameter::key)->typed_value = value;
}

void Keyword::erase(std::string_view key) {
  std::erase_if(parameters, [&](const Parameter& parameter) { return parameter.key == key; });
}

std::string Keyword::text() const {
  std::string line = typed_name;
  for (const Parameter& parameter : parameters)
    line += "," + parameter.typed_key + (parameter.typed_value.empty() ? "" : "=" + parameter.typed_value);
  return line;
}

std::vector<fs::path> read_deck_lines(const fs::path& path, const DeckLineSink& sink) {
  std::vector<fs::path> files;
  read_file(path, 0, files, sink);
  return files;
}

void DeckText::add(std::string_view text, const DeckLine& origin) {
  if (files_.empty() || files_.back() != origin.file) files_.emplace_back(origin.file);
  origins_.push_back(
      {static_cast<std::uint32_t>(files_.size() - 1), static_cast<std::uint32_t>(origin.number)});
  text_.append(text.substr(0, text.find('\0'))).push_back('\0');
}

void DeckText::replay(const DeckLineSink& sink) const {
  const char* next = text_.data();
  for (const auto& [file, number] : origins_) {
    const std::string_view line = next;
    next += line.size() + 1;
    if (line.starts_with('*')) {
      const Keyword keyword(line);
      sink({line, &keyword, files_[file], number});
    } else {
      sink({line, nullptr, files_[file], number});
    }
  }
}

void DeckFields::split(const DeckLine& line) {
  line_ = line;
  fields_.clear();
  for (std::string_view rest = line.text; !rest.empty();) {
    const std::size_t end = std::min(rest.find(','), rest.size());
    fields_.push_back(trim(rest.substr(0, end)));
    rest.remove_prefix(std::min(end + 1, rest.size()));
  }
}

bool DeckFields::is_number(std::size_t field) const {
  return parse_machine_number((*this)[field]).has_value();
}

double DeckFields::number(std::size_t field) const {
  if ((*this)[field].empty()) return 0;
  const auto value = parse_machine_number(fields_[field]);
  if (!value) line_.refuse(quote(fields_[field]) + " is not a number", "Correct the line");
  return *value;
}

Label DeckFields::label(std::size_t field) const {
  const double value = number(field);
  // A double holds every whole number up to this exactly.
  constexpr double kLargestLabel = 1e15;
  if (value < 1 || value > kLargestLabel || value != std::floor(value))
    line_.refuse("a label must be a positive whole number", "Correct the line");
  return static_cast<Label>(value);
}

Label label_in(std::string_view field, const DeckLine& line) {
  DeckFields fields;
  fields.split({field, nullptr, line.file, line.number});
  return fields.label(0);
}

}  // namespace beadwise
