#include "learn/model/setting_space.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "core/choice.hpp"
#include "core/numeric/statistics.hpp"
#include "io/quantity_key.hpp"

namespace beadwise {
namespace {

/// The basic settings, of which every coupon needs a value, whether the table states it or not.
std::span<const QuantityKey<Setting>> basic_keys() { return setting_keys().first(5); }

/// Typical desktop settings, for those that a table does not state. The nozzle is widened and the layer
/// thinned where the stated values could otherwise not be printed.
Setting usual_setting(const CouponTable& table) {
  Setting usual{0.2 * kMillimetre, 0.4 * kMillimetre, 50 * kMillimetre, 45 * kDegree};
  usual.infill = 1;
  for (const Coupon& coupon : table.coupons)
    usual.nozzle =
        std::fmax(usual.nozzle, std::fmax(coupon.setting.layer_height, coupon.setting.bead_width / 2));
  for (const Coupon& coupon : table.coupons)
    usual.layer_height = std::fmin(usual.layer_height, coupon.setting.nozzle);
  return usual;
}

/// A coupon that lacks the trait has the level with an empty key.
TraitAxis axis_of(const std::string& name, const CouponTable& table) {
  struct Level {
    Trait trait;
    std::vector<double> strengths;
  };
  std::map<std::string, Level> levels;
  for (const Coupon& coupon : table.coupons) {
    const Trait* stated = coupon.setting.trait(name);
    Level& level = levels[stated != nullptr ? stated->key : ""];
    if (level.trait.name.empty() || (stated != nullptr && stated->text < level.trait.text))
      level.trait = stated != nullptr ? *stated : Trait{name};
    if (is_known(coupon.strength)) level.strengths.push_back(coupon.strength);
  }
  const bool numeric = std::ranges::all_of(
      levels, [](const auto& entry) { return entry.first.empty() || is_known(entry.second.trait.number); });
  std::vector<std::pair<double, Trait>> ranked;
  for (const auto& [key, level] : levels) {
    if (!numeric || !key.empty())
      ranked.emplace_back(numeric ? level.trait.number : std::fmax(median(level.strengths), 0), level.trait);
  }
  std::ranges::stable_sort(ranked, {}, &std::pair<double, Trait>::first);
  if (numeric) return {name, {ranked.front().second, ranked.back().second}, true};
  TraitAxis axis{name};
  for (const auto& [strength, trait] : ranked) axis.levels.push_back(trait);
  return axis;
}

/// The difference in a numeric trait that counts as a distance of 1: its tested range or, as a chosen
/// stand-in if only one value was tested, half of that value.
double span_of(const TraitAxis& axis) {
  const double low = axis.levels.front().number;
  return std::max({axis.levels.back().number - low, axis.varies() ? 0 : std::abs(low) / 2, 1e-9});
}

/// Whether some coupons lack this categorical trait.
bool has_blank_level(const TraitAxis& axis) {
  return std::ranges::any_of(axis.levels, [](const Trait& level) { return level.key.empty(); });
}

std::string level_list(const TraitAxis& axis) {
  constexpr std::size_t kMostListed = 20;
  std::vector<std::string> texts;
  for (const Trait& level : std::span(axis.levels).first(std::min(axis.levels.size(), kMostListed))) {
    if (!level.text.empty() && (texts.empty() || axis.varies())) texts.push_back(one_line(level.text));
  }
  return join(texts, axis.numeric ? " to " : ", ") + (axis.levels.size() > kMostListed ? " and more" : "");
}

std::vector<std::string> texts_in(const Node& list) {
  std::vector<std::string> texts;
  for (const Node& item : list.items()) texts.push_back(item.text());
  return texts;
}

}  // namespace

double TraitAxis::value(const Setting& setting) const {
  const Trait* stated = setting.trait(name);
  if (numeric)
    return stated != nullptr && is_known(stated->number) ? stated->number
                                                         : (levels[0].number + levels[1].number) / 2;
  const auto found =
      std::ranges::find(levels, stated != nullptr ? std::string_view(stated->key) : "", &Trait::key);
  return found == levels.end() || (stated == nullptr && is_sample())
             ? -1
             : static_cast<double>(found - levels.begin());
}

SettingSpace::SettingSpace(CouponTable& table) : headers_(table.factors) {
  // Values within 0.1% are one setting, which allows for rounding in another unit.
  constexpr double kSameValueRatio = 1.001;
  const Setting usual = usual_setting(table);
  std::vector<std::string> assumed;
  for (const auto& key : basic_keys()) {
    Range seen{HUGE_VAL, -HUGE_VAL};
    bool stated = false;
    for (Coupon& coupon : table.coupons) {
      double& value = coupon.setting.*key.member;
      if (key.member == &Setting::angle && coupon.setting.upright) continue;
      stated = stated || is_known(value);
      if (!is_known(value)) value = usual.*key.member;
      seen = {std::min(seen.low, value), std::max(seen.high, value)};
    }
    common_.*key.member = seen.high <= seen.low * kSameValueRatio ? std::fmax(seen.high, 0) : kMissing;
    if (stated || key.member == &Setting::infill) continue;
    unstated_.emplace_back(key.name);
    assumed.push_back(
        fmt::format("{} (assumed {})", key.name, format_quantity(usual.*key.member, key.dimension)));
  }
  if (!assumed.empty())
    table.findings.push_back(
        {{table.source}, "the table states no " + join(assumed) + "; give what you know as an option"});

  std::set<std::string> names;
  for (const Coupon& coupon : table.coupons) {
    has_upright_ = has_upright_ || coupon.setting.upright;
    for (const Trait& trait : coupon.setting.traits) names.insert(trait.name);
  }
  for (const std::string& name : names) axes_.push_back(axis_of(name, table));
  std::ranges::stable_partition(axes_, &TraitAxis::numeric);
  make_factors();
}

SettingSpace::SettingSpace(const Node& table)
    : has_upright_(table.at("has_upright").flag()),
      unstated_(texts_in(table.at("unstated"))),
      headers_(texts_in(table.at("further_factors"))) {
  for (const auto& key : basic_keys()) {
    const Node* value = table.at("common").find(key.name);
    common_.*key.member = value != nullptr ? value->quantity(key.dimension, key.possible) : kMissing;
  }
  for (const Node& entry : table.at("traits").entries()) {
    const Node* ends = entry.find("range");
    TraitAxis& axis = axes_.emplace_back(TraitAxis{entry.key(), {}, ends != nullptr});
    for (const std::string& text : texts_in(entry.at("levels"))) {
      Setting holder;
      holder.set_trait(axis.name, text,
                       ends != nullptr ? ends->numbers(2)[axis.levels.size() % 2] : kMissing);
      axis.levels.push_back(text.empty() ? Trait{axis.name} : *holder.trait(axis.name));
    }
    if (axis.levels.empty() || (axis.numeric && axis.levels.size() != 2))
      entry.refuse("has a wrong number of levels", "Fit the model again");
  }
  make_factors();
}

Node SettingSpace::to_node() const {
  Node table = Node::table({{"unstated", Node::list(unstated_)},
                            {"has_upright", has_upright_},
                            {"further_factors", Node::list(headers_)}});
  write_quantities(common_, basic_keys(), table.set("common", Node::table()));
  Node& traits = table.set("traits", Node::table());
  for (const TraitAxis& axis : axes_) {
    Node& entry = traits.set(axis.name, Node::table({{"levels", Node::list()}}));
    for (const Trait& level : axis.levels) entry.find("levels")->push(level.text);
    if (axis.numeric)
      entry.set("range", Node::list(std::array{axis.levels[0].number, axis.levels[1].number}));
  }
  return table;
}

void SettingSpace::make_factors() {
  std::vector<Factor> factors(built_in_factors().begin(), built_in_factors().end());
  for (const TraitAxis& axis : axes_) {
    if (!axis.varies() || axis.name == kFamilyTrait) continue;
    const auto set = [axis](Setting& setting, double value) {
      if (axis.numeric) return setting.set_trait(axis.name, format_number(value), value);
      const Trait level = value < 0 ? Trait{} : axis.levels.at(static_cast<std::size_t>(value));
      setting.set_trait(axis.name, level.text, level.number);
    };
    Factor& factor =
        factors.emplace_back(Factor{axis.name, Dimension::ratio,
                                    [axis](const Operation& o) { return axis.value(o.setting); }, set, true});
    for (std::size_t i = 0; !axis.numeric && i < axis.levels.size(); ++i)
      factor.levels.push_back(axis.levels[i].text);
  }
  factors_ = std::make_shared<const std::vector<Factor>>(std::move(factors));
}

const TraitAxis* SettingSpace::axis(std::string_view name) const {
  const auto found = std::ranges::find(axes_, name, &TraitAxis::name);
  return found == axes_.end() ? nullptr : &*found;
}

bool SettingSpace::states_angle() const { return std::ranges::count(unstated_, "angle") == 0; }

std::vector<std::string> SettingSpace::needed() const {
  std::vector<std::string> names;
  for (const auto& key : basic_keys()) {
    if (!is_known(common_.*key.member)) names.emplace_back(key.name);
  }
  for (const TraitAxis& axis : axes_) {
    if (axis.varies() && !axis.is_sample() && axis.name != kFamilyTrait && !has_blank_level(axis))
      names.push_back(axis.name);
  }
  return names;
}

std::string SettingSpace::complete(Setting& setting) const {
  if (!states_angle() && !setting.upright && is_known(setting.angle) && setting.angle != common_.angle)
    return "the coupons state no raster angle, so none can be predicted";
  for (const auto& key : basic_keys()) {
    if (!is_known(setting.*key.member)) setting.*key.member = common_.*key.member;
    if (!is_known(setting.*key.member)) return fmt::format("{} is missing", key.name);
  }
  for (const TraitAxis& axis : axes_) {
    const Trait* stated = setting.trait(axis.name);
    if (axis.name == kFamilyTrait) continue;
    if (stated == nullptr && !axis.varies())
      setting.set_trait(axis.name, axis.levels[0].text, axis.levels[0].number);
    if (stated == nullptr && axis.varies() && !axis.is_sample() && !has_blank_level(axis))
      return fmt::format("{} is missing; the coupons have {}", one_line(axis.name), level_list(axis));
    if (stated != nullptr && axis.numeric && !is_known(stated->number))
      return fmt::format("{} {} is not a number", one_line(axis.name), quote(stated->text));
    if (stated != nullptr && axis.name == kMaterialTrait && !axis.varies() && axis.value(setting) < 0)
      return fmt::format("the coupons are of {}, not of {}", level_list(axis), one_line(stated->text));
  }
  return {};
}

void SettingSpace::add_features(const Setting& setting, std::vector<double>& features) const {
  if (has_upright_) features.push_back(setting.upright ? 1 : 0);
  if (!is_known(common_.infill)) features.push_back(setting.fill());
  for (const TraitAxis& axis : axes_) {
    if (axis.varies()) features.push_back(axis.value(setting) / (axis.numeric ? span_of(axis) : 1));
  }
}

std::size_t SettingSpace::label_count() const {
  return static_cast<std::size_t>(
      std::ranges::count_if(axes_, [](const TraitAxis& axis) { return axis.varies() && !axis.numeric; }));
}

double SettingSpace::distance(const Setting& setting, std::vector<std::string>* reasons) const {
  // The distance of an untested level is a chosen value. It is small if the coupons have several levels, as
  // the residual has then learnt how much levels differ. Otherwise it is 1.
  constexpr double kNewLevelDistance = 0.1;
  double farthest = 0;
  const auto note = [&](double distance, const std::string& reason) {
    farthest = std::max(farthest, distance);
    if (reasons != nullptr) reasons->push_back(reason);
  };
  for (const TraitAxis& axis : axes_) {
    const double value = axis.value(setting);
    const Trait* stated = setting.trait(axis.name);
    const double outside =
        axis.numeric ? std::max(axis.levels[0].number - value, value - axis.levels[1].number) / span_of(axis)
        : value >= 0 || axis.name == kFamilyTrait ||
                (axis.is_sample() && (stated == nullptr || axis.varies()))
            ? 0
        : axis.varies() ? kNewLevelDistance
                        : 1;
    if (outside > 1e-6)
      note(outside, fmt::format("{} {} (tested: {})", one_line(axis.name),
                                stated != nullptr ? one_line(stated->text) : "none", level_list(axis)));
  }
  if (const Trait* layup = setting.trait(kLayupTrait); layup != nullptr && axis(kLayupTrait) == nullptr)
    note(1, "no coupon has the layup " + layup->text);
  return farthest;
}

}  // namespace beadwise
