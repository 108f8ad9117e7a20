#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/choice.hpp"
#include "core/units.hpp"
#include "materials/value_statistics.hpp"

namespace beadwise {

/// The values of a material card. Material axis 1 runs along the bead, 2 across it in the layer, and 3 is the
/// build direction. docs/theory.md defines the interaction terms.
///   X, Y, Z   strengths along axes 1, 2, 3, in tension (t) and compression (c); all are positive
///   Sij       shear strengths
///   S45       shear strengths at 45° to the axes, positive (p) and negative (n); plane 12 unless named
///   mu        slopes of the failure surface at pure shear
///   fij       Tsai-Wu's normalised interaction f*
///   lambda    slopes d(s22)/d(s11) at Xt, Yt, -Xc and -Yc
///   nu_ij     -strain_j/strain_i under stress along i
// clang-format off
enum class Property : std::uint8_t {
  Xt, Xc, Yt, Yc, Zt, Zc, S12, S23, S13,
  S45p, S45n, S45p_23, S45n_23, S45p_13, S45n_13,
  mu1112, mu2212, mu2223, mu3323, mu1113, mu3313,
  f12, f23, f13, lambda1, lambda2, lambda3, lambda4,
  E1, E2, E3, nu12, nu13, nu23, G12, G13, G23, density,
};
// clang-format on
inline constexpr std::size_t kPropertyCount = static_cast<std::size_t>(Property::density) + 1;

struct PropertyInfo {
  Property property;
  std::string_view name;
  std::string_view section;  ///< The TOML table that holds it in a card file.
  Dimension dimension;
  Range possible;
};

std::span<const PropertyInfo> all_properties();
const PropertyInfo& describe(Property property);

/// The strength that limits each of s11, s22, s33, s12, s23, s13, for a positive and for a negative stress.
inline constexpr std::array kPositiveStrength{Property::Xt,  Property::Yt,  Property::Zt,
                                              Property::S12, Property::S23, Property::S13};
inline constexpr std::array kNegativeStrength{Property::Xc,  Property::Yc,  Property::Zc,
                                              Property::S12, Property::S23, Property::S13};
inline constexpr std::array kStrengths{Property::Xt, Property::Xc,  Property::Yt,  Property::Yc, Property::Zt,
                                       Property::Zc, Property::S12, Property::S23, Property::S13};

inline constexpr std::array kModuli{Property::E1, Property::E2, Property::E3};

/// Whether this is one of `kStrengths` or `kModuli`.
inline bool takes_statistics(Property property) {
  return property <= Property::S13 || (property >= Property::E1 && property <= Property::E3);
}

enum class Provenance : std::uint8_t { measured, predicted, assumed };
inline constexpr std::array<Choice<Provenance>, 3> kProvenances{{{"measured", Provenance::measured},
                                                                 {"predicted", Provenance::predicted},
                                                                 {"assumed", Provenance::assumed}}};

/// What a card stands on. Each step narrows the bounds of the one before.
enum class Evidence : std::uint8_t { name, datasheet, coupons, model };
inline constexpr std::array<Choice<Evidence>, 4> kEvidence{{{"name", Evidence::name},
                                                            {"datasheet", Evidence::datasheet},
                                                            {"coupons", Evidence::coupons},
                                                            {"model", Evidence::model}}};

/// The fewest specimens for a basis value in CMH-17's reduced sampling. Allowables from fewer are
/// provisional.
inline constexpr std::size_t kLeastForBasisValue = 18;

/// How values that nobody measured are filled in.
enum class Recipe : std::uint8_t {
  safe,
  study,  ///< Shear strength equal to Yt and no interaction. Unsafe: it only reproduces published figures.
};
inline constexpr std::array<Choice<Recipe>, 2> kRecipes{{{"safe", Recipe::safe}, {"study", Recipe::study}}};

struct CardValue {
  double value = kMissing;
  Provenance provenance = Provenance::measured;
  Position where;
  /// Of a strength or of E1, E2 or E3. Its estimate is missing for a value that was typed without a scatter.
  ValueStatistics statistics;
};

/// The strengths and stiffness of a material as printed at one setting.
class Card {
 public:
  std::string name;
  /// The material's name, such as "PETG-CF". It chooses the library entry from which missing values are
  /// assumed.
  std::string polymer;
  Evidence evidence = Evidence::coupons;
  /// The basis of the measured and predicted strengths. Moduli are always means.
  Basis basis = Basis::mean;
  /// The allowables rest on the library or on few specimens, so they must not be called basis values.
  bool provisional = false;
  /// Assumed strengths are best estimates too. Otherwise they are low bounds, even beside mean strengths.
  bool holds_estimates = false;
  Recipe recipe = Recipe::safe;
  std::string criterion = "ssic";  ///< The failure criterion that the values are meant for.
  bool extrapolated = false;       ///< A strength was predicted outside the calibrated range.
  std::vector<std::string> notes;  ///< Sentences for the reader. No result depends on them.
  Position where;

  [[nodiscard]] const CardValue& entry(Property property) const { return values_.at(index(property)); }
  [[nodiscard]] bool has(Property property) const { return is_known(entry(property).value); }
  [[nodiscard]] bool is_empty() const;
  /// The value in SI, or `kMissing` if it is unset. An unset interaction term is not the same as a zero one.
  [[nodiscard]] double operator[](Property property) const { return entry(property).value; }

  void set(Property property, double value, Provenance provenance, Position position = {}) {
    values_.at(index(property)) = {value, provenance, std::move(position)};
  }
  /// Sets a strength or modulus to what `basis_of` it asks for, rounded down to four digits unless it is a
  /// measured mean.
  void set(Property property, const ValueStatistics& statistics, Provenance provenance,
           Position position = {});
  void set(Property property, CardValue value) { values_.at(index(property)) = std::move(value); }
  /// Multiplies a value and its estimate.
  void scale(Property property, double factor) {
    values_.at(index(property)).value *= factor;
    values_.at(index(property)).statistics.estimate *= factor;
  }
  void unset(Property property) { values_.at(index(property)) = {}; }

  /// The basis of this card's low bounds: A if the card's basis is A, and otherwise B.
  [[nodiscard]] Basis bound_basis() const { return basis == Basis::a ? Basis::a : Basis::b; }
  /// The basis on which this card holds a value of this provenance.
  [[nodiscard]] Basis basis_of(Property property, Provenance provenance) const;
  [[nodiscard]] bool has_statistics(Property property) const {
    return is_known(entry(property).statistics.estimate);
  }
  /// Whether all nine strengths have a best estimate. Typed allowables and typed assumptions have none.
  [[nodiscard]] bool has_estimates() const;

  /// The value for a message, such as "Xt = 40.29 MPa".
  [[nodiscard]] std::string text_of(Property property) const;
  /// Throws an `InputError` that points at this value, or at the card if the value has no position.
  [[noreturn]] void refuse(Property property, const std::string& problem, const std::string& remedy) const;

 private:
  static std::size_t index(Property property) { return static_cast<std::size_t>(property); }

  std::array<CardValue, kPropertyCount> values_;
};

/// The name of a card's basis in files and tables: "mean", "B", "A", "provisional B" or "provisional A".
std::string basis_name(const Card& card);
/// What the card holds, as a phrase such as "B-basis allowables".
std::string describe_basis(const Card& card);
/// The same as a short label, such as "mean" or "B-basis".
std::string basis_label(const Card& card);

}  // namespace beadwise
