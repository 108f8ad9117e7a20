#include "materials/layup.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace beadwise {

bool read_layup(std::string_view cell, Setting& setting) {
  std::string text = normalize(cell);
  for (const std::string_view plus_minus : {"+/-", "+-"}) {
    if (text.starts_with(plus_minus)) text.replace(0, plus_minus.size(), "±");
  }
  std::erase_if(text, [](char c) { return c == '[' || c == ']'; });
  std::vector<double> angles;
  for (const std::string& piece : split(text, '/')) {
    const std::size_t signs = piece.starts_with("±") ? 2 : 1;
    const std::string number = piece.substr(2 * (signs - 1));
    const auto degrees = parse_number(number);
    const auto angle = degrees ? *degrees * kDegree : find_quantity(number, Dimension::angle);
    if (!angle) return false;
    angles.insert(angles.end(), signs, fold_angle(*angle));
  }
  if (angles.size() < 2) return false;
  std::ranges::sort(angles);
  std::vector<std::string> names;
  double mean_squared_sine = 0;
  for (const double angle : angles) {
    names.push_back(format_number(angle / kDegree));
    mean_squared_sine += std::pow(std::sin(angle), 2) / static_cast<double>(angles.size());
  }
  setting.angle = std::asin(std::sqrt(std::min(mean_squared_sine, 1.0)));
  setting.set_trait(kLayupTrait,
                    names.size() == 2 && names[0] == names[1] ? "±" + names[0] : join(names, "/"));
  return true;
}

double layup_angle(const Setting& setting) {
  const Trait* layup = setting.trait(kLayupTrait);
  Setting parsed;
  return layup != nullptr && read_layup(layup->text, parsed) ? parsed.angle : kMissing;
}

}  // namespace beadwise
