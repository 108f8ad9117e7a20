#include "materials/assumptions.hpp"

#include <algorithm>
#include <cmath>

#include "core/text.hpp"
#include "materials/sample.hpp"

namespace beadwise {
namespace {

using enum Property;

// The library has no spools for the ratios below. They are chosen from the published values that
// docs/theory.md lists.

/// Xc over Xt, in the order of `Filler`. Fibres stiffen a bead in tension, but buckle in compression.
constexpr std::array<Ratio, 3> kCompressionAlongBeads{{{1.15, 0.17}, {0.8, 0.25}, {1.05, 0.22}}};
constexpr Ratio kCompressionAcrossBeads{1.1, 0.2};  ///< Yc over Xt.
constexpr Ratio kCompressionAcrossLayers{1, 0.2};   ///< Zc over Xt.
/// Across its beads or layers, a material takes at most this multiple of Yt in compression.
constexpr double kMostCompressionOverYt = 3;
/// Yt is Xt (Zt / Xt) to this power, as the welds in a layer are made hotter than those between layers.
constexpr Ratio kWeldExponent{0.45, 0.35};
constexpr Ratio kShearInLayer{0.7, 0.15};  ///< S12 over the lowest normal strength in the layer.
/// Shear does not open a bad weld, so it inherits only this much uncertainty from an assumed Yt.
constexpr double kWeldUncertaintyInShear = 0.25;
constexpr Ratio kShearAcrossBeads{0.9,
                                  0.1};  ///< S23 over S13, as the grooves between beads are notches to it.
/// With fibres: E1 over the modulus of ±45° layers, and E2 and E3 over E1.
constexpr std::array<double, 3> kFibreModuli{1.2, 0.65, 0.5};
/// The uncertainty of a modulus that is assumed from another.
constexpr double kModulusRatioUncertainty = 0.15;

/// Gives the strengths that a card lacks, each from those before it.
class StrengthAssumptions {
 public:
  StrengthAssumptions(Card& card, const Grade& grade, const SpoolLibrary& library)
      : card_(card), grade_(grade), library_(library) {}

  void complete() {
    assume(Xt, grade_.flat);
    assume_welds();
    assume_compression();
    assume_shear_in_layer();
    assume_shear_between_layers();
  }

 private:
  static ValueStatistics times(const ValueStatistics& value, const Ratio& ratio) {
    return value.times(ratio.estimate, ratio.uncertainty);
  }

  /// A value without statistics counts as one specimen among means, and is taken as it stands among
  /// allowables.
  [[nodiscard]] ValueStatistics of(Property strength) const {
    if (card_.has_statistics(strength)) return card_.entry(strength).statistics;
    return card_.basis == Basis::mean ? statistics_of({card_[strength]}, strength, library_)
                                      : ValueStatistics{card_[strength]};
  }

  /// Whether the card has the strength from anything but these rules.
  [[nodiscard]] bool is_given(Property strength) const {
    return card_.has(strength) &&
           (card_.entry(strength).provenance != Provenance::assumed || !card_.has_statistics(strength));
  }

  /// The strength scatters as much as what it rests on, or as is usual for it if that is more.
  void assume(Property strength, ValueStatistics statistics) {
    statistics.scatter = std::max(statistics.scatter, usual_scatter(strength, library_).total());
    if (!card_.has(strength)) card_.set(strength, statistics, Provenance::assumed);
  }

  /// The flat strength to which the library's ratios between layers apply: Xt, or less if Yt shows weak
  /// welds.
  [[nodiscard]] ValueStatistics welded_strength() const {
    return is_given(Yt) ? lower_of(of(Xt), of(Yt).times(1 / usual_yt_over_xt(grade_))) : of(Xt);
  }

  void assume_welds() {
    ValueStatistics between_layers = times(welded_strength(), grade_.upright_ratio);
    const Ratio& shear = library_.shear_over_upright;
    for (const Property strength : {S13, S23}) {
      if (is_given(strength))
        between_layers = lower_of(between_layers, of(strength).times(1 / shear.estimate, shear.uncertainty));
    }
    assume(Zt, between_layers);
    const ValueStatistics along = of(Xt);
    const ValueStatistics upright = of(Zt);
    const double exponent = kWeldExponent.estimate;
    const double further_variance =
        std::max(std::pow(upright.uncertainty, 2) - std::pow(along.uncertainty, 2), 0.0);
    assume(Yt, along.times(std::pow(std::min(upright.estimate / along.estimate, 1.0), exponent),
                           std::hypot(exponent * std::sqrt(further_variance), kWeldExponent.uncertainty)));
  }

  /// Compression does not open a weld, so it rests on the strength of the beads.
  void assume_compression() {
    assume(Xc, times(of(Xt), kCompressionAlongBeads.at(static_cast<std::size_t>(grade_.filler))));
    ValueStatistics base = of(Xt);
    for (const auto& [strength, factor] : {std::pair(Yt, kMostCompressionOverYt), {Yc, 1.0}, {Zc, 1.0}}) {
      if (is_given(strength)) base = lower_of(base, of(strength).times(factor));
    }
    base.scatter = of(Xt).scatter;
    assume(Yc, times(base, kCompressionAcrossBeads));
    assume(Zc, times(base, kCompressionAcrossLayers));
  }

  void assume_shear_in_layer() {
    ValueStatistics base = of(Xt);
    if (!is_given(Yt)) base = base.times(of(Yt).estimate / base.estimate, kWeldUncertaintyInShear);
    for (const Property strength : {Yt, Xc, Yc}) {
      if (is_given(strength)) base = lower_of(base, of(strength));
    }
    assume(S12, times(base, kShearInLayer));
  }

  void assume_shear_between_layers() {
    ValueStatistics along = is_given(Zt) ? times(of(Zt), library_.shear_over_upright)
                                         : times(welded_strength(), grade_.shear_ratio);
    // A perfect weld is no stronger in shear than the beads.
    along = lower_of(along, times(of(Xt), kShearInLayer));
    along.scatter = of(Xt).scatter;
    assume(S13, is_given(S23) ? of(S23).times(1, kShearAcrossBeads.uncertainty) : along);
    assume(S23, times(of(S13), kShearAcrossBeads));
  }

  Card& card_;
  const Grade& grade_;
  const SpoolLibrary& library_;
};

void assume(Card& card, Property property, double value) {
  if (!card.has(property)) card.set(property, value, Provenance::assumed);
}

void assume_as_in_the_study(Card& card) {
  assume(card, Xc, card[Xt]);
  assume(card, Yc, card[Yt]);
  assume(card, S12, card[Yt]);
}

/// Fills in the Poisson ratio and shear modulus of the plane with the moduli `first` and `second`. The larger
/// of nu_ij and nu_ji is `poisson`, and the shear modulus is Huber's sqrt(Ei Ej) / (2 (1 + sqrt(nu_ij
/// nu_ji))).
void assume_plane(Card& card, Property first, Property second, Property ratio, Property shear,
                  double poisson) {
  constexpr int kDigits = 4;
  assume(card, ratio, round_down(poisson * std::min(1.0, card[first] / card[second]), kDigits));
  const double mean_ratio = std::abs(card[ratio]) * std::sqrt(card[second] / card[first]);
  assume(card, shear, round_down(std::sqrt(card[first] * card[second]) / (2 * (1 + mean_ratio)), kDigits));
}

void assume_modulus(Card& card, Property modulus, Property source, double ratio) {
  if (card.has(modulus)) return;
  if (!card.has_statistics(source)) return assume(card, modulus, ratio * card[source]);
  card.set(modulus, card.entry(source).statistics.times(ratio, kModulusRatioUncertainty),
           Provenance::assumed);
}

void assume_stiffness(Card& card, const Grade& grade) {
  constexpr double kUsualPoisson = 0.35;
  constexpr double kLargestPoisson = 0.49;  // Just below the incompressible limit of 0.5.
  const bool has_fibres = grade.filler == Filler::fibre;
  assume_modulus(card, E2, E1, has_fibres ? kFibreModuli[1] : 1);
  assume_modulus(card, E3, card[E1] < card[E2] ? E1 : E2, has_fibres ? kFibreModuli[2] / kFibreModuli[1] : 1);
  const double poisson = card.has(nu12) ? std::clamp(card[nu12], 0.0, kLargestPoisson) : kUsualPoisson;
  assume_plane(card, E1, E2, nu12, G12, poisson);
  assume_plane(card, E1, E3, nu13, G13, poisson);
  assume_plane(card, E2, E3, nu23, G23, poisson);
}

void require_enough(const Card& card, const Grade& grade) {
  if (!card.has(Xt) && !grade.is_listed() && !card.polymer.empty())
    card.refuse(Xt, "the library has no " + quote(card.polymer) + ", so the card needs a flat strength",
                "Give one, or name a polymer that `beadwise materials` lists");
  for (const Property needed : {Xt, Yt}) {
    if (card.has(needed) || !card.polymer.empty()) continue;
    const std::string name(describe(needed).name);
    card.refuse(needed, name + " is missing",
                "Add it under [strength], like " + name + " = \"30 MPa\", or name the polymer");
  }
}

void require_plausible_upright(const Card& card) {
  // A chosen limit, beyond the error of the library's flat strength.
  constexpr double kMostUprightOverFlat = 2;
  const auto estimate = [&](Property strength) { return card.entry(strength).statistics.estimate; };
  if (card.entry(Zt).provenance == Provenance::measured && estimate(Zt) > kMostUprightOverFlat * estimate(Xt))
    card.refuse(Zt,
                "Zt is " + format_quantity(estimate(Zt), Dimension::stress) +
                    ", over twice the strength along the beads",
                "Check the value and its unit, and that it is of a test in tension");
}

/// Refuses an impossible measured value, and gives a bare mean the statistics of one specimen.
void examine_given_values(Card& card, const SpoolLibrary& library) {
  for (const PropertyInfo& info : all_properties()) {
    const CardValue& given = card.entry(info.property);
    if (info.section == "interaction" || !is_known(given.value) || given.provenance == Provenance::assumed)
      continue;
    if (given.provenance == Provenance::measured)
      require_within(given.value, info.possible, info.dimension, info.name, given.where);
    if (takes_statistics(info.property) && !card.has_statistics(info.property) &&
        card.basis_of(info.property, given.provenance) == Basis::mean)
      card.set(info.property, {given.value, given.provenance, given.where,
                               statistics_of({given.value}, info.property, library)});
  }
}

}  // namespace

Card with_assumptions(Card card, const SpoolLibrary& library) {
  const Grade& grade = library.grade_of(card.polymer);
  require_enough(card, grade);
  examine_given_values(card, library);
  if (card.recipe == Recipe::study && card.has(Xt) && card.has(Yt)) assume_as_in_the_study(card);
  StrengthAssumptions(card, grade, library).complete();
  // Nothing but specimens makes a basis value.
  if (card.evidence < Evidence::coupons) card.provisional = true;
  if (grade.is_listed()) require_plausible_upright(card);
  if (grade.is_listed()) {
    if (!card.has(E1)) card.set(E1, grade.modulus.times(modulus_along_beads(grade)), Provenance::assumed);
    assume(card, density, grade.polymer.density);
  }
  if (card.has(E1)) assume_stiffness(card, grade);
  return card;
}

Card without_assumed_strengths(Card card) {
  for (const Property strength : kStrengths) {
    const bool is_needed =
        (strength == Xt || strength == Yt) && (card.polymer.empty() || !card.has_statistics(strength));
    if (card.entry(strength).provenance == Provenance::assumed && !is_needed) card.unset(strength);
  }
  return card;
}

double usual_yt_over_xt(const Grade& grade) {
  return std::pow(grade.upright_ratio.estimate, kWeldExponent.estimate);
}

double modulus_along_beads(const Grade& grade) { return grade.filler == Filler::fibre ? kFibreModuli[0] : 1; }

double typical_modulus(const Card& card) {
  // A chosen ratio of strength to modulus, such as 40 MPa over 2500 MPa. Only its order of magnitude matters.
  constexpr double kUsualYieldStrain = 0.016;
  return card.has(E1) ? card[E1] : card[Xt] / kUsualYieldStrain;
}

std::vector<std::string> assumed_strengths(const Card& card) {
  std::vector<std::string> names;
  for (const Property strength : kStrengths) {
    if (card.entry(strength).provenance == Provenance::assumed) names.emplace_back(describe(strength).name);
  }
  return names;
}

}  // namespace beadwise
