#include "io/tables/number_lines.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>

namespace beadwise {

std::optional<NumberBlock> parse_number_lines(std::string_view text, char separator, DecimalMark mark,
                                              std::size_t width, std::span<const std::size_t> columns) {
  if (!text.ends_with('\n') || mark == DecimalMark::unknown ||
      text.find_first_of('"') != std::string_view::npos || text.find('#') != std::string_view::npos ||
      (mark == DecimalMark::comma && separator == ','))
    return std::nullopt;
  NumberBlock block{0, std::vector<std::vector<double>>(columns.size())};
  std::vector<std::vector<double>*> targets(width);
  for (std::size_t k = 0; k < columns.size(); ++k) {
    targets[columns[k]] = &block.columns[k];
    block.columns[k].reserve(text.size() / (4 * width));
  }
  const fast_float::parse_options options(fast_float::general, mark == DecimalMark::comma ? ',' : '.');
  const char* const end = text.data() + text.size();
  for (const char* at = text.data(); at != end; ++block.lines) {
    for (std::size_t column = 0; column < width; ++column) {
      while (*at == ' ') ++at;
      if (targets[column] != nullptr) {
        double value = 0;
        const auto read = fast_float::from_chars_advanced(at, end, value, options);
        if (read.ec != std::errc() || !std::isfinite(value)) return std::nullopt;
        targets[column]->push_back(value);
        at = read.ptr;
      } else {
        while (*at != separator && *at != '\n' && *at != '\r') ++at;
      }
      const bool last = column + 1 == width;
      if (last && *at == separator) ++at;
      if (last && *at == '\r') ++at;
      if (*at++ != (last ? '\n' : separator)) return std::nullopt;
    }
  }
  return block;
}

}  // namespace beadwise
