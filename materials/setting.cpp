#include "materials/setting.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/text.hpp"
#include "materials/polymer.hpp"

namespace beadwise {
namespace {

std::string length_text(double length) { return format_quantity(length, Dimension::length); }

}  // namespace

const Trait* Setting::trait(std::string_view name) const {
  const auto found = std::ranges::find(traits, name, &Trait::name);
  return found == traits.end() ? nullptr : &*found;
}

void Setting::set_trait(std::string_view name, std::string_view text, double number) {
  if (name == kMaterialTrait) set_trait(kFamilyTrait, polymer_family(text));
  std::erase_if(traits, [&](const Trait& existing) { return existing.name == name; });
  if (text.empty()) return;
  std::string key = is_known(number) ? format_number(number, 9) : fold(text);
  if (!is_known(number)) std::erase_if(key, [](char c) { return c == ' ' || c == '-' || c == '_'; });
  traits.insert(std::ranges::upper_bound(traits, name, {}, &Trait::name),
                {std::string(name), std::string(text), key, number});
}

std::span<const QuantityKey<Setting>> setting_keys() {
  // clang-format off
  static constexpr std::array<QuantityKey<Setting>, 7> kKeys{{
      {"layer_height", &Setting::layer_height, Dimension::length, kPossibleLayerHeight, "the layer height, such as 0.2mm"},
      {"nozzle", &Setting::nozzle, Dimension::length, kPossibleNozzle, "the nozzle diameter"},
      {"speed", &Setting::speed, Dimension::speed, kPossibleSpeed, "the print speed, such as 40mm/s"},
      {"angle", &Setting::angle, Dimension::angle, kPossibleRasterAngle, "the raster angle, such as 45deg"},
      {"infill", &Setting::infill, Dimension::ratio, kPossibleInfill, "the infill density; solid unless given"},
      {"temperature", &Setting::temperature, Dimension::temperature, kPossibleTemperature, "the nozzle temperature"},
      {"bead_width", &Setting::bead_width, Dimension::length, kPossibleNozzle, "the bead width, if not the nozzle's"},
  }};
  // clang-format on
  return kKeys;
}

const QuantityKey<Setting>* find_setting_key(std::string_view name) {
  const auto found = std::ranges::find(setting_keys(), name, &QuantityKey<Setting>::name);
  return found == setting_keys().end() ? nullptr : &*found;
}

double fold_angle(double angle) { return std::abs(std::remainder(angle, std::numbers::pi)); }

std::string why_unprintable(const Setting& setting) {
  // Chosen limits, relative to the nozzle diameter. They are wide, to refuse mistakes but not unusual prints.
  constexpr double kTallestPossibleLayer = 2.0001;
  constexpr Range kPossibleWidth{0.3, 5};
  if (setting.layer_height > kTallestPossibleLayer * setting.nozzle) {
    return fmt::format("a layer of {} is over twice the nozzle of {}", length_text(setting.layer_height),
                       length_text(setting.nozzle));
  }
  if (is_known(setting.nozzle) && !kPossibleWidth.contains(setting.width() / setting.nozzle)) {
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
  for (const Trait& trait : setting.traits) {
    if (trait.name != kFamilyTrait)
      text += fmt::format(", {} {}", one_line(trait.name), one_line(trait.text));
  }
  return text;
}

void require_possible(const Setting& setting, const Position& where) {
  require_possible_quantities(setting, setting_keys(), false, where);
  if (is_known(setting.speed_ratio))
    require_within(setting.speed_ratio, kPossibleSpeedRatio, Dimension::ratio, "speed_ratio", where);
  if (is_known(setting.feed))
    require_within(setting.feed, kPossibleFeed, Dimension::speed, "filament_speed", where);
}

}  // namespace beadwise
