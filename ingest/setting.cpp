#include "ingest/setting.hpp"

#include <fmt/core.h>

namespace beadwise {
namespace {

std::string length_text(double length) { return format_quantity(length, Dimension::length); }

}  // namespace

double fold_angle(double angle) { return std::abs(std::remainder(angle, std::numbers::pi)); }

std::string why_unprintable(const Setting& setting) {
  if (setting.layer_height > 2.0001 * setting.nozzle) {
    return fmt::format("a layer of {} is over twice the nozzle of {}", length_text(setting.layer_height),
                       length_text(setting.nozzle));
  }
  if (!Range{0.3, 5}.contains(setting.width() / setting.nozzle)) {
    return fmt::format("a nozzle of {} cannot lay a bead {} wide", length_text(setting.nozzle),
                       length_text(setting.width()));
  }
  return {};
}

std::string describe(const Setting& setting) {
  std::string text =
      fmt::format("layer {}, nozzle {}, {}", length_text(setting.layer_height), length_text(setting.nozzle),
                  format_quantity(setting.speed, Dimension::speed));
  if (is_known(setting.bead_width)) text += ", bead width " + length_text(setting.bead_width);
  if (is_known(setting.temperature))
    text += ", " + format_quantity(setting.temperature, Dimension::temperature);
  if (is_known(setting.speed_ratio)) text += ", speed ratio " + format_number(setting.speed_ratio);
  return text;
}

}  // namespace beadwise
