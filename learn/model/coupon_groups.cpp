#include "learn/model/coupon_groups.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <string_view>

namespace beadwise {
namespace {

using SettingKey = std::pair<std::array<long long, 8>, std::string>;

/// Rounds a setting to steps of about 0.1%, and of 0.1° in angle, so that 40 mm/s and 2400 mm/min get one
/// key.
SettingKey key_of(const Setting& setting, bool with_temperature) {
  // In K, and chosen: readings wander around set points, which are usually multiples of 5 °C.
  constexpr double kTemperatureStep = 5;
  const auto level = [](double value) { return is_known(value) ? std::llround(1000 * std::log(value)) : 0; };
  const bool has_temperature = with_temperature && is_known(setting.temperature);
  std::string traits;
  for (const Trait& trait : setting.traits) traits += trait.name + "=" + trait.key + "\n";
  return {{std::llround(10 * std::fmax(setting.angle, 0) / kDegree), level(setting.layer_height),
           level(setting.nozzle), level(setting.speed), level(setting.width()),
           has_temperature ? std::llround((setting.temperature - kZeroCelsius) / kTemperatureStep) : 0,
           setting.upright ? 1 : 0, std::llround(1000 * setting.fill())},
          traits};
}

/// Where a coupon keeps each response. The speed ratio is in its setting.
constexpr ByResponse<double Coupon::*> kMembers{
    {&Coupon::force, nullptr, &Coupon::strength, &Coupon::modulus}};

}  // namespace

bool temperature_is_factor(std::span<const Coupon> coupons) {
  // In K, and chosen as more than a sensor drifts or two printers differ. A span of exactly 15 K must exceed
  // it.
  constexpr double kLargestUnintendedSpan = 14.9;
  Range seen{HUGE_VAL, -HUGE_VAL};
  for (const Coupon& coupon : coupons) {
    seen = {std::fmin(seen.low, coupon.setting.temperature),
            std::fmax(seen.high, coupon.setting.temperature)};
  }
  return seen.high - seen.low > kLargestUnintendedSpan;
}

std::vector<SettingGroup> group_coupons(std::span<const Coupon> coupons) {
  struct Prints {
    std::map<std::pair<std::string_view, std::string_view>, int> times_seen;
    std::map<std::pair<std::string_view, int>, PrintGroup> groups;
  };
  const bool with_temperature = temperature_is_factor(coupons);
  std::map<SettingKey, Prints> settings;
  for (std::size_t i = 0; i < coupons.size(); ++i) {
    const Coupon& coupon = coupons[i];
    Prints& prints = settings[key_of(coupon.setting, with_temperature)];
    const int repeat = coupon.specimen.empty() ? 0 : prints.times_seen[{coupon.print, coupon.specimen}]++;
    prints.groups[{coupon.print, repeat}].push_back(i);
  }
  std::vector<SettingGroup> result;
  for (auto& [key, prints] : settings) {
    SettingGroup& group = result.emplace_back();
    for (auto& [label, print] : prints.groups) group.push_back(std::move(print));
  }
  return result;
}

std::vector<std::size_t> setting_numbers(std::span<const Coupon> coupons) {
  const std::vector<SettingGroup> groups = group_coupons(coupons);
  std::vector<std::size_t> numbers(coupons.size());
  for (std::size_t setting = 0; setting < groups.size(); ++setting) {
    for (const PrintGroup& print : groups[setting]) {
      for (const std::size_t i : print) numbers[i] = setting;
    }
  }
  return numbers;
}

double measured(const Coupon& coupon, Response response, const ProcessModel& physics) {
  return response == Response::speed_ratio ? physics.measured_ratio(coupon.setting)
                                           : coupon.*kMembers[response];
}

double deviation(const Coupon& coupon, Response response) {
  return ByResponse<double>{
      {coupon.force_deviation, kMissing, coupon.strength_deviation, coupon.modulus_deviation}}[response];
}

void set_aside(Coupon& coupon, Response response) {
  if (response == Response::speed_ratio) {
    coupon.setting.feed = coupon.setting.speed_ratio = kMissing;
  } else {
    coupon.*kMembers[response] = kMissing;
  }
}

}  // namespace beadwise
