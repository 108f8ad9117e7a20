#include "materials/card.hpp"

#include <algorithm>

namespace beadwise {
namespace {

constexpr PropertyInfo strength(Property property, std::string_view name) {
  return {property, name, "strength", Dimension::stress, {1e3, 1e10}};
}
constexpr PropertyInfo slope(Property property, std::string_view name) {
  return {property, name, "interaction", Dimension::ratio, {-1e6, 1e6}};
}
constexpr PropertyInfo modulus(Property property, std::string_view name) {
  return {property, name, "elastic", Dimension::stress, {1e5, 1e12}};
}
constexpr PropertyInfo poisson(Property property, std::string_view name) {
  return {property, name, "elastic", Dimension::ratio, {-10, 10}};
}

using enum Property;

constexpr std::array<PropertyInfo, kPropertyCount> kProperties{{
    // clang-format off
    strength(Xt, "Xt"), strength(Xc, "Xc"), strength(Yt, "Yt"), strength(Yc, "Yc"),
    strength(Zt, "Zt"), strength(Zc, "Zc"),
    strength(S12, "S12"), strength(S23, "S23"), strength(S13, "S13"),
    strength(S45p, "S45p"), strength(S45n, "S45n"), strength(S45p_23, "S45p_23"), strength(S45n_23, "S45n_23"),
    strength(S45p_13, "S45p_13"), strength(S45n_13, "S45n_13"),
    slope(mu1112, "mu1112"), slope(mu2212, "mu2212"), slope(mu2223, "mu2223"), slope(mu3323, "mu3323"),
    slope(mu1113, "mu1113"), slope(mu3313, "mu3313"),
    slope(f12, "f12"), slope(f23, "f23"), slope(f13, "f13"),
    slope(lambda1, "lambda1"), slope(lambda2, "lambda2"), slope(lambda3, "lambda3"), slope(lambda4, "lambda4"),
    modulus(E1, "E1"), modulus(E2, "E2"), modulus(E3, "E3"),
    poisson(nu12, "nu12"), poisson(nu13, "nu13"), poisson(nu23, "nu23"),
    modulus(G12, "G12"), modulus(G13, "G13"), modulus(G23, "G23"),
    {density, "density", "elastic", Dimension::density, {10, 20'000}},
    // clang-format on
}};

bool holds_low_bounds(const Card& card) {
  return !card.holds_estimates && std::ranges::any_of(kStrengths, [&](Property strength) {
    return card.entry(strength).provenance == Provenance::assumed;
  });
}

}  // namespace

std::span<const PropertyInfo> all_properties() { return kProperties; }

const PropertyInfo& describe(Property property) { return kProperties.at(static_cast<std::size_t>(property)); }

void Card::set(Property property, const ValueStatistics& statistics, Provenance provenance,
               Position position) {
  constexpr int kDigits = 4;
  // Keeps an allowable that was read back from its statistics from losing its last digit.
  constexpr double kRoundingMargin = 1 + 1e-9;
  CardValue& value = values_.at(index(property));
  value = {statistics.estimate, provenance, std::move(position), statistics};
  if (provenance != Provenance::measured)
    value.value = value.statistics.estimate = round_down(kRoundingMargin * statistics.estimate, kDigits);
  if (const Basis wanted = basis_of(property, provenance); wanted != Basis::mean)
    value.value = round_down(kRoundingMargin * statistics.on(wanted), kDigits);
}

Basis Card::basis_of(Property property, Provenance provenance) const {
  if (describe(property).section != "strength") return Basis::mean;
  return provenance == Provenance::assumed && !holds_estimates ? bound_basis() : basis;
}

bool Card::is_empty() const {
  return std::ranges::none_of(values_, [](const CardValue& value) { return is_known(value.value); });
}

bool Card::has_estimates() const {
  return std::ranges::all_of(kStrengths, [&](Property strength) { return has_statistics(strength); });
}

std::string Card::text_of(Property property) const {
  const PropertyInfo& info = describe(property);
  return std::string(info.name) + " = " + format_quantity((*this)[property], info.dimension);
}

void Card::refuse(Property property, const std::string& problem, const std::string& remedy) const {
  const Position& value_position = entry(property).where;
  throw InputError(value_position.source.empty() ? where : value_position, problem, remedy);
}

std::string basis_name(const Card& card) {
  return (card.provisional && card.basis != Basis::mean ? "provisional " : "") + name_in(kBases, card.basis);
}

std::string describe_basis(const Card& card) {
  if (card.basis == Basis::mean)
    return holds_low_bounds(card) ? "mean strengths (not design allowables), and low bounds where assumed"
                                  : "mean strengths (not design allowables)";
  if (!card.provisional) return basis_label(card) + " allowables";
  return card.basis == Basis::a ? "provisional allowables for 99% of prints" : "provisional allowables";
}

std::string basis_label(const Card& card) {
  if (card.basis == Basis::mean) return holds_low_bounds(card) ? "mean or low bound" : "mean";
  return card.provisional ? "allowable" : name_in(kBases, card.basis) + "-basis";
}

}  // namespace beadwise
