#include "core/workbook.hpp"

#include <fmt/core.h>
#include <orcus/orcus_xlsx.hpp>
#include <orcus/spreadsheet/import_interface.hpp>

#include <algorithm>
#include <array>
#include <deque>
#include <utility>

#include "core/error.hpp"
#include "core/number.hpp"
#include "core/text.hpp"
#include "core/text_reader.hpp"

namespace beadwise {
namespace {

namespace sheets = orcus::spreadsheet;
using sheets::col_t;
using sheets::row_t;

constexpr sheets::range_size_t kSheetSize{1 << 20, 1 << 14};
constexpr std::size_t kMostBytes = std::size_t{256} << 20U;

class Strings final : public sheets::iface::import_shared_strings {
 public:
  std::vector<std::string> all;

  std::size_t append(std::string_view text) override {
    all.emplace_back(text);
    return all.size() - 1;
  }
  std::size_t add(std::string_view text) override { return append(text); }
  void append_segment(std::string_view text) override { segments_ += text; }
  std::size_t commit_segments() override { return append(std::exchange(segments_, {})); }
  void set_segment_font(std::size_t /*font*/) override {}
  void set_segment_bold(bool /*bold*/) override {}
  void set_segment_italic(bool /*italic*/) override {}
  void set_segment_font_name(std::string_view /*name*/) override {}
  void set_segment_font_size(double /*size*/) override {}
  void set_segment_font_color(sheets::color_elem_t /*alpha*/, sheets::color_elem_t /*red*/,
                              sheets::color_elem_t /*green*/, sheets::color_elem_t /*blue*/) override {}

 private:
  std::string segments_;
};

/// Collects one sheet's cells. Formulas arrive after the others.
class Cells final : public sheets::iface::import_sheet, public sheets::iface::import_formula {
 public:
  Cells(std::string_view title, const Strings& strings) : name(title), strings_(strings) {}

  std::string name;

  void set_auto(row_t row, col_t column, std::string_view text) override {
    if (!text.empty()) cells_.push_back({{row, column}, one_line(text)});
  }
  void set_string(row_t row, col_t column, sheets::string_id_t index) override {
    set_auto(row, column, strings_.all.at(index));
  }
  void set_value(row_t row, col_t column, double value) override {
    constexpr int kShownDigits = 15;
    set_auto(row, column, format_number(value, kShownDigits));
  }
  void set_bool(row_t row, col_t column, bool value) override {
    set_auto(row, column, value ? "true" : "false");
  }
  void set_date_time(row_t row, col_t column, int year, int month, int day, int hour, int minute,
                     double second) override {
    set_auto(row, column,
             fmt::format("{}-{:02}-{:02} {:02}:{:02}:{:06.3f}", year, month, day, hour, minute, second));
  }
  void set_format(row_t /*row*/, col_t /*column*/, std::size_t /*format*/) override {}
  void set_format(row_t /*top*/, col_t /*left*/, row_t /*bottom*/, col_t /*right*/,
                  std::size_t /*format*/) override {}
  void fill_down_cells(row_t /*row*/, col_t /*column*/, row_t /*count*/) override {}
  [[nodiscard]] sheets::range_size_t get_sheet_size() const override { return kSheetSize; }

  import_formula* get_formula() override { return this; }
  void set_position(row_t row, col_t column) override { formula_ = {row, column}; }
  void set_formula(sheets::formula_grammar_t /*grammar*/, std::string_view /*formula*/) override {}
  void set_shared_formula_index(std::size_t /*index*/) override {}
  void set_result_string(std::string_view text) override { set_auto(formula_[0], formula_[1], text); }
  void set_result_value(double value) override { set_value(formula_[0], formula_[1], value); }
  void set_result_bool(bool value) override { set_bool(formula_[0], formula_[1], value); }
  void set_result_empty() override {}
  void commit() override {}

  std::string text(std::size_t most_bytes) {
    std::ranges::stable_sort(cells_, {}, &Cell::first);
    std::string result;
    Place at{};
    for (const auto& [place, cell] : cells_) {
      if (place[0] < 0 || place[1] < 0 || place[0] >= kSheetSize.rows || place[1] >= kSheetSize.columns ||
          result.size() > most_bytes)
        throw std::length_error("its cells are over the limit of 256 MiB");
      if (place[0] > at[0]) at[1] = 0;
      result.append(place[0] - at[0], '\n').append(place[1] - at[1], ',').push_back('"');
      for (const char c : cell) result.append(c == '"' ? 2 : 1, c);
      result.push_back('"');
      at = place;
    }
    return result;
  }

 private:
  using Place = std::array<int, 2>;
  using Cell = std::pair<Place, std::string>;

  const Strings& strings_;
  std::vector<Cell> cells_;
  Place formula_{};
};

class Book final : public sheets::iface::import_factory {
 public:
  std::deque<Cells> all;

  sheets::iface::import_shared_strings* get_shared_strings() override { return &strings_; }
  Cells* append_sheet(sheets::sheet_t /*index*/, std::string_view name) override {
    return &all.emplace_back(name, strings_);
  }
  Cells* get_sheet(std::string_view name) override {
    const auto found = std::ranges::find(all, name, &Cells::name);
    return found == all.end() ? nullptr : &*found;
  }
  Cells* get_sheet(sheets::sheet_t index) override { return &all.at(static_cast<std::size_t>(index)); }
  void finalize() override {}

 private:
  Strings strings_;
};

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
    if (std::filesystem::file_size(path) > kMostBytes / 4)
      throw std::length_error("it is over the limit of 64 MiB");
    Book book;
    orcus::orcus_xlsx(&book).read_file(path.string());
    std::size_t bytes = 0;
    for (Cells& cells : book.all) {
      std::string text = cells.text(kMostBytes - std::min(bytes, kMostBytes));
      bytes += text.size();
      if (!text.empty()) result.push_back({cells.name, std::move(text)});
    }
    if (result.empty()) throw std::length_error("it has no cells");
  } catch (const std::exception& error) {
    throw InputError({path.string()}, "this cannot be read as an .xlsx workbook: " + one_line(error.what()),
                     "Save the sheet as .xlsx or CSV");
  }
  return result;
}

}  // namespace beadwise
