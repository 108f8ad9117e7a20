#include "learn/model/other_tests.hpp"

#include <Eigen/Core>

#include <algorithm>
#include <cmath>
#include <map>

#include "materials/coupon_tests.hpp"

namespace beadwise {
namespace {

/// Keeps the weight of a tested setting finite at that setting.
constexpr double kLeastSquaredDistance = 1e-8;
/// The uncertainty of a strength at a distance of 1 from its nearest test. A chosen value.
constexpr double kUncertaintyPerDistance = 0.2;

std::string material_key(const Setting& setting) {
  const Trait* material = setting.trait(kMaterialTrait);
  return material != nullptr ? material->key : "";
}

/// The features of a setting for a pull along its beads. One that the setting leaves open is zero.
std::vector<double> features_of(const Model& model, Setting setting) {
  setting.angle = 0;
  std::vector<double> features = model.features(model.operate(setting).setting);
  std::ranges::replace_if(
      features, [](double feature) { return !is_known(feature); }, 0.0);
  return features;
}

double squared_distance(std::span<const double> first, std::span<const double> second) {
  double sum = kLeastSquaredDistance;
  // Labels are numbered, so no feature counts for more than a large change.
  for (std::size_t i = 0; i < first.size(); ++i) sum += std::min(std::pow(first[i] - second[i], 2), 1.0);
  return sum;
}

/// The tests of one strength that apply to a setting, which are those of its material.
std::vector<const TestedStrength*> tests_for(const Model& model, const Setting& setting, Property strength) {
  const TraitAxis* materials = model.space.axis(kMaterialTrait);
  const bool has_several = materials != nullptr && materials->varies();
  std::vector<const TestedStrength*> tests;
  for (const TestedStrength& tested : model.tested) {
    if (tested.strength == strength && (!has_several || tested.material == material_key(setting)))
      tests.push_back(&tested);
  }
  return tests;
}

}  // namespace

TensileMeans tensile_means(const Model& model, const Setting& setting) {
  return tensile_means(model, setting, [&](const Setting& directed) { return model.operate(directed); });
}

double carried_share(Property strength, const TensileMeans& here, const TensileMeans& there) {
  const bool is_compression =
      strength == Property::Xc || strength == Property::Yc || strength == Property::Zc;
  return std::min({1.0, here[0] / there[0], is_compression ? 1 : here[1] / there[1]});
}

std::vector<TestedStrength> tested_strengths(const Model& model, CouponTable& table) {
  struct Group {
    Setting setting;
    std::vector<Coupon> coupons;
  };
  std::map<std::tuple<Property, std::string, std::vector<double>>, Group> groups;
  for (const Coupon& coupon : table.other_tests) {
    if (!is_known(coupon.strength)) continue;
    Setting lying = coupon.setting;
    lying.upright = false;
    lying.feed = lying.speed_ratio = kMissing;
    if (!model.temperatures.is_factor) lying.temperature = kMissing;
    auto [setting, problem] = model.complete_solid(lying);
    if (!model.predicts(Response::strength)) problem = "no coupon in tension has a strength";
    if (!problem.empty()) {
      table.findings.push_back({{table.source, coupon.line}, problem + "; row left out"});
      continue;
    }
    Group& group = groups[{strength_tested_by(coupon), material_key(setting), features_of(model, setting)}];
    group.setting = std::move(setting);
    group.coupons.push_back(coupon);
  }
  std::vector<TestedStrength> result;
  result.reserve(groups.size());
  for (const auto& [key, group] : groups) {
    const auto& [strength, material, features] = key;
    result.push_back({strength, group.coupons[0].loading == Loading::bending, material, features,
                      tensile_means(model, group.setting), strength_statistics(group.coupons)});
  }
  return result;
}

void add_tested_strengths(const Model& model, const Setting& setting, const TensileMeans& here, Card& card) {
  const std::vector<double> features = features_of(model, setting);
  for (const Property strength : kStrengths) {
    const std::vector<const TestedStrength*> tests = tests_for(model, setting, strength);
    if (card.has(strength) || tests.empty()) continue;
    // Weighted sums of 1, and of the logarithm of the strength, its square plus its variance, and its scatter
    // squared.
    Eigen::Array4d sums = Eigen::Array4d::Zero();
    double nearest = HUGE_VAL;
    for (const TestedStrength* tested : tests) {
      const double squared = squared_distance(features, tested->features);
      const auto [estimate, uncertainty, scatter] = tested->statistics;
      const double logarithm = std::log(estimate * carried_share(strength, here, tested->tension));
      sums +=
          Eigen::Array4d(1, logarithm, logarithm * logarithm + uncertainty * uncertainty, scatter * scatter) /
          squared;
      nearest = std::min(nearest, squared);
    }
    sums /= double{sums[0]};
    const double variance = std::max(sums[2] - sums[1] * sums[1], 0.0) +
                            kUncertaintyPerDistance * kUncertaintyPerDistance * nearest;
    const bool was_tested_here = nearest < 100 * kLeastSquaredDistance && !tests[0]->is_converted;
    card.set(strength,
             ValueStatistics{round_down(std::exp(sums[1]), 6), std::sqrt(variance), std::sqrt(sums[3])},
             was_tested_here ? Provenance::measured : Provenance::predicted);
  }
}

}  // namespace beadwise
