#include "materials/card.hpp"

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

}  // namespace

std::span<const PropertyInfo> all_properties() { return kProperties; }

const PropertyInfo& describe(Property property) { return kProperties.at(static_cast<std::size_t>(property)); }

std::string describe(Basis basis) {
  return basis == Basis::mean ? "mean strengths (not design allowables)"
                              : name_in(kBases, basis) + "-basis allowables";
}

double share_below(Basis basis) {
  constexpr std::array kShares{0.5, 0.1, 0.01};
  return kShares.at(static_cast<std::size_t>(basis));
}

std::string Card::text_of(Property property) const {
  const PropertyInfo& info = describe(property);
  return std::string(info.name) + " = " + format_quantity((*this)[property], info.dimension);
}

void Card::refuse(Property property, const std::string& problem, const std::string& remedy) const {
  const Position& value_position = entry(property).where;
  throw InputError(value_position.source.empty() ? where : value_position, problem, remedy);
}

}  // namespace beadwise
