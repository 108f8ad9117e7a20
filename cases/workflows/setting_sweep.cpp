#include "cases/workflows/setting_sweep.hpp"

#include <algorithm>
#include <random>
#include <utility>

#include "core/text.hpp"
#include "materials/tables/setting_table.hpp"

namespace beadwise {
namespace {

[[noreturn]] void refuse_size(const Position& where) {
  throw InputError(where, "the levels make over ten million settings", "Give fewer, or sample their ranges");
}

/// One value from each of `count` equal slices of the range, in random order.
std::vector<double> hypercube_column(Range range, std::size_t count, std::uint64_t seed) {
  std::mt19937_64 engine(seed);
  std::vector<double> values(count);
  for (std::size_t i = 0; i < count; ++i) {
    // Uniform in [0, 1) from the top 53 bits. The standard distributions differ between libraries.
    const double within = static_cast<double>(engine() >> 11U) * 0x1p-53;
    values[i] =
        std::lerp(range.low, range.high, (static_cast<double>(i) + within) / static_cast<double>(count));
    std::swap(values[i], values[engine() % (i + 1)]);
  }
  return values;
}

}  // namespace

Levels levels_from(const Node& entry, const std::string& name) {
  Levels levels{name, {}, entry.where()};
  for (const Node& item : entry.kind() == Node::Kind::list ? entry.items() : std::vector{entry}) {
    std::string text = item.kind() == Node::Kind::number ? format_number(item.number(), 0) : item.text();
    if (entry.kind() == Node::Kind::list) {
      levels.values.push_back(text);
      continue;
    }
    // A comma between two digits is a decimal mark.
    const auto is_digit = [&](std::size_t k) {
      return std::isdigit(static_cast<unsigned char>(text[k])) != 0;
    };
    for (std::size_t i = 1; i + 1 < text.size(); ++i) {
      if (text[i] == ',' && !(is_digit(i - 1) && is_digit(i + 1))) text[i] = ';';
    }
    levels.values = split(text, ';');
  }
  if (levels.values.empty()) entry.refuse("is empty", "Give one or more values");
  return levels;
}

SettingSweep::SettingSweep(const std::vector<Levels>& levels, std::size_t samples, std::uint64_t seed) {
  // It sets the seeds of the axes apart from those under any other `seed`.
  constexpr std::uint64_t kSeedStride = 1'000'003;
  for (const Levels& axis_levels : levels) {
    add(axis_levels, samples, kSeedStride * seed + axes_.size());
    // All sampled axes share one hypercube, so only the first multiplies the size.
    size_ *= axes_.back().sampled ? samples / std::exchange(samples_, samples) : axes_.back().size();
    if (size_ > kMostSettings) refuse_size(axis_levels.where);
  }
  if (samples > 1 && samples_ == 1)
    throw InputError({}, "there are samples, but no range to sample",
                     "Give a level such as speed=20mm/s..60mm/s");
}

void SettingSweep::add(const Levels& levels, std::size_t samples, std::uint64_t seed) {
  constexpr double kDefaultSteps = 5;
  const auto* const key = find_setting_key(levels.name);
  Axis& axis = axes_.emplace_back(Axis{key != nullptr ? key->member : nullptr});
  const auto number = [&](std::string_view text) {
    return require_within(parse_quantity(text, key->dimension, key->name, levels.where), key->possible,
                          key->dimension, key->name, levels.where);
  };
  for (const std::string& text : levels.values) {
    const std::size_t dots = text.find("..");
    if (dots != std::string::npos && key == nullptr)
      throw InputError(levels.where, "a further factor has no range", "List its values");
    if (key == nullptr) {
      set_trait_from_text(axis.factor_levels.emplace_back(), levels.name, text, levels.where);
    } else if (dots == std::string::npos) {
      axis.numbers.push_back(number(text));
    } else {
      const std::size_t colon = text.find(':', dots);
      const Range range{number(text.substr(0, dots)), number(text.substr(0, colon).substr(dots + 2))};
      axis.sampled = colon == std::string::npos && samples > 0 && levels.values.size() == 1;
      if (axis.sampled) axis.numbers = hypercube_column(range, samples, seed);
      const double steps =
          colon == std::string::npos ? kDefaultSteps : parse_number(text.substr(colon + 1)).value_or(0);
      if (steps < 2 || steps != std::floor(steps))
        throw InputError(levels.where, quote(text) + " has no count of two or more steps",
                         "Write it like 0.1mm..0.3mm:5");
      if (steps + static_cast<double>(axis.size()) > kMostSettings + 5) refuse_size(levels.where);
      for (int i = 0; !axis.sampled && i < steps; ++i)
        axis.numbers.push_back(std::lerp(range.low, range.high, i / (steps - 1)));
    }
  }
}

Setting SettingSweep::at(std::size_t index, Setting base) const {
  const std::size_t sample = index % samples_;
  index /= samples_;
  for (std::size_t k = axes_.size(); k-- > 0;) {
    const Axis& axis = axes_[k];
    const std::size_t level = axis.sampled ? sample : std::exchange(index, index / axis.size()) % axis.size();
    if (axis.member != nullptr) {
      base.*axis.member = axis.numbers[level];
      continue;
    }
    base.upright = base.upright || axis.factor_levels[level].upright;
    for (const Trait& trait : axis.factor_levels[level].traits)
      base.set_trait(trait.name, trait.text, trait.number);
  }
  return base;
}

}  // namespace beadwise
