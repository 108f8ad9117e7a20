#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "core/number.hpp"

namespace beadwise {

/// Selected columns of consecutive lines, as written: no unit is applied.
struct NumberBlock {
  std::size_t lines = 0;
  std::vector<std::vector<double>> columns;
};

/// The fast parser for complete lines that each hold `width` cells without quotes, and a plain number in each
/// of `columns`. Empty for any other text, which needs the general CSV parser.
std::optional<NumberBlock> parse_number_lines(std::string_view text, char separator, DecimalMark mark,
                                              std::size_t width, std::span<const std::size_t> columns);

}  // namespace beadwise
