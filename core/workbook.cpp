#include "core/workbook.hpp"

#include <pugixml.hpp>
#include <zip.h>

#include <map>
#include <memory>

#include "core/error.hpp"
#include "core/number.hpp"
#include "core/text.hpp"
#include "core/text_reader.hpp"

namespace beadwise {
namespace {

constexpr std::size_t kMostBytes = std::size_t{256} << 20U;

class Archive {
 public:
  explicit Archive(const std::filesystem::path& path)
      : zip_(zip_open(path.c_str(), ZIP_RDONLY, nullptr), zip_discard) {
    if (!zip_) throw std::runtime_error("its archive is damaged");
  }

  /// Counts toward the limit.
  void spend(std::size_t bytes) {
    if (bytes > room_) throw std::length_error("it unpacks to over 256 MiB");
    room_ -= bytes;
  }

  /// A name is relative to the workbook's folder, unless it starts with a slash.
  pugi::xml_document part(const std::string& name) {
    const std::string path = name.starts_with('/') ? name.substr(1) : "xl/" + name;
    zip_stat_t status{};
    const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(
        zip_fopen(zip_.get(), path.c_str(), ZIP_FL_NOCASE), zip_fclose);
    if (!file || zip_stat(zip_.get(), path.c_str(), ZIP_FL_NOCASE, &status) != 0)
      throw std::runtime_error("it lacks " + path);
    spend(status.size);
    std::string bytes(status.size, '\0');
    pugi::xml_document document;
    if (zip_fread(file.get(), bytes.data(), bytes.size()) != std::ssize(bytes) ||
        !document.load_buffer(bytes.data(), bytes.size()))
      throw std::runtime_error(path + " is damaged");
    return document;
  }

 private:
  std::unique_ptr<zip_t, decltype(&zip_discard)> zip_;
  std::size_t room_ = kMostBytes;
};

/// Without the prefix of its namespace.
std::string_view local(std::string_view name) { return name.substr(name.find(':') + 1); }

pugi::xml_node child(pugi::xml_node parent, std::string_view name) {
  return parent.find_child([&](pugi::xml_node node) { return local(node.name()) == name; });
}

/// A string is plain, or runs in different fonts.
std::string rich_text(pugi::xml_node item) {
  std::string text = child(item, "t").child_value();
  for (const pugi::xml_node run : item) text += local(run.name()) == "r" ? child(run, "t").child_value() : "";
  return text;
}

std::string cell_text(pugi::xml_node cell, const std::vector<std::string>& strings) {
  constexpr int kShownDigits = 15;
  const std::string_view type = cell.attribute("t").as_string("n");
  const pugi::xml_text value = child(cell, "v").text();
  if (type == "inlineStr") return rich_text(child(cell, "is"));
  if (value.empty()) return {};
  if (type == "s") return strings.at(value.as_uint());
  return type == "n" ? format_number(value.as_double(), kShownDigits) : value.get();
}

std::string sheet_text(pugi::xml_node sheet, const std::vector<std::string>& strings, Archive& archive) {
  std::string text;
  const auto advance = [&](std::size_t& at, std::size_t to, char separator) {
    archive.spend(std::max(at, to) - at);
    for (; at < to; ++at) text.push_back(separator);
  };
  std::size_t line = 1;
  std::size_t row_number = 0;
  for (const pugi::xml_node row : child(sheet, "sheetData")) {
    row_number = row.attribute("r").as_ullong(row_number + 1);
    std::size_t at = 1;
    std::size_t column = 0;
    for (const pugi::xml_node cell : row) {
      const std::string_view address = cell.attribute("r").value();
      column = address.empty() ? column + 1 : 0;
      for (const char letter : address.substr(0, address.find_first_of("0123456789")))
        column = 26 * column + (letter - 'A' + 1);
      const std::string content = one_line(cell_text(cell, strings));
      if (content.empty()) continue;
      archive.spend(content.size());
      advance(line, row_number, '\n');
      advance(at, column, ',');
      text.push_back('"');
      for (const char c : content) text.append(c == '"' ? 2 : 1, c);
      text.push_back('"');
    }
  }
  return text;
}

}  // namespace

bool is_workbook(const std::filesystem::path& path) {
  if (std::error_code ignored; !std::filesystem::is_regular_file(path, ignored)) return false;
  std::string start(4, '\0');
  open_input(path).read(start.data(), static_cast<std::streamsize>(start.size()));
  return start == "PK\3\4";
}

std::vector<Sheet> read_workbook(const std::filesystem::path& path) {
  std::vector<Sheet> result;
  try {
    Archive archive(path);
    std::map<std::string, std::string> targets;
    std::vector<std::string> strings;
    const pugi::xml_document links = archive.part("_rels/workbook.xml.rels");
    for (const pugi::xml_node link : links.document_element()) {
      const std::string& target = targets[link.attribute("Id").value()] = link.attribute("Target").value();
      if (!std::string_view(link.attribute("Type").value()).ends_with("/sharedStrings")) continue;
      const pugi::xml_document items = archive.part(target);
      for (const pugi::xml_node item : items.document_element()) strings.push_back(rich_text(item));
    }
    const pugi::xml_document book = archive.part("workbook.xml");
    for (const pugi::xml_node sheet : child(book.document_element(), "sheets")) {
      const auto link =
          sheet.find_attribute([](pugi::xml_attribute own) { return local(own.name()) == "id"; });
      std::string text = sheet_text(archive.part(targets[link.value()]).document_element(), strings, archive);
      if (!text.empty()) result.push_back({sheet.attribute("name").value(), std::move(text)});
    }
    if (result.empty()) throw std::length_error("it has no cells");
  } catch (const std::exception& error) {
    throw InputError({path.string()}, "this cannot be read as an .xlsx workbook: " + one_line(error.what()),
                     "Save the sheet as .xlsx or CSV");
  }
  return result;
}

}  // namespace beadwise
