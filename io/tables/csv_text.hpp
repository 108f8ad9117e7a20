#pragma once

#include <string>
#include <string_view>

#include "core/number.hpp"

namespace beadwise {

/// Builds comma-separated rows. Text is quoted where needed, and never reads as a spreadsheet formula.
class CsvText {
 public:
  CsvText& text(std::string_view value);
  /// Appends a number, or an empty cell if the value is missing. `digits` is as in `append_number`.
  CsvText& number(double value, int digits = 6);
  /// Copies a cell of an input table whose decimal mark is `mark`. A number is written with a decimal point,
  /// and anything else as text.
  CsvText& echo(std::string_view cell, DecimalMark mark);
  CsvText& end_row();

  template <class Texts>
  CsvText& row(const Texts& values) {
    for (const auto& value : values) text(value);
    return end_row();
  }

  [[nodiscard]] const std::string& str() const { return buffer_; }

 private:
  void separate();

  std::string buffer_;
  bool row_open_ = false;
};

}  // namespace beadwise
