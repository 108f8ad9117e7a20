#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "materials/polymer.hpp"
#include "materials/value_statistics.hpp"

namespace beadwise {

/// A ratio of two strengths, and the standard deviation of its logarithm among spools.
struct Ratio {
  double estimate = 1;
  double uncertainty = 0;
};

/// How the logarithm of a strength scatters within one print, and between the prints of one spool and
/// printer.
struct Scatter {
  double coupon = 0;
  double print = 0;

  [[nodiscard]] double total() const { return std::hypot(coupon, print); }
};

enum class Filler : std::uint8_t { none, fibre, unknown };

/// What other labs' spools say of a polymer with one filler, such as PETG-CF. The uncertainties are those of
/// a new spool on a new printer.
struct Grade {
  std::string name;  ///< As slicers write it. Empty for the entry that stands for any other polymer.
  Filler filler = Filler::unknown;
  std::string measured_as;           ///< The grade whose spools it rests on: its own name, or PA for PA12.
  std::size_t spools = 0;            ///< The measured spools of this grade.
  std::size_t family_spools = 0;     ///< Those of its polymer with any filler.
  std::vector<std::string> sources;  ///< The labs that measured the family's spools.
  ValueStatistics flat;  ///< The tensile strength of a solid bar with walls and ±45° fill, printed lying.
  Ratio upright_ratio;   ///< The strength of that bar printed standing, over `flat`.
  Ratio shear_ratio;     ///< The shear strength between layers, over `flat`.
  ValueStatistics modulus;  ///< Of the lying bar.
  bool is_polyamide = false;
  /// Its density, glass transition and priors for a calibration. All are missing for any other polymer.
  Polymer polymer;

  [[nodiscard]] bool is_listed() const { return !name.empty(); }
};

/// Strengths by the name of the polymer, from a hierarchical model of published measurements
/// (docs/theory.md). They are of unannealed prints at room temperature.
class SpoolLibrary {
 public:
  /// `document` is what materials/library/spools/make_library.py prints.
  explicit SpoolLibrary(const Node& document);

  Ratio shear_over_upright;  ///< Shear over tensile strength between layers, in one spool.
  Ratio bending_over_tension;
  Scatter flat_scatter, upright_scatter;
  /// How far a user's print lies from an honest data sheet, as a standard deviation of the logarithm.
  double flat_sheet_error, upright_sheet_error;

  [[nodiscard]] const std::vector<Grade>& grades() const { return grades_; }
  /// The grade of a material such as "petg", "Generic PLA+" or "PA6-CF20". A blend, another filler or another
  /// polymer gets the entry that is not listed, whose ratios are those of all spools together.
  [[nodiscard]] const Grade& grade_of(std::string_view material) const;

 private:
  std::vector<Grade> grades_;
  Grade other_, other_with_fibres_;
  std::map<std::string, std::string> family_by_word_;
};

/// The built-in library.
const SpoolLibrary& spool_library();

/// Whether a command's argument names a grade of the built-in library, such as "petg" or "PA6-CF20". It does
/// not if a file has that name, or if it has a folder or an extension.
bool is_polymer_name(const std::filesystem::path& argument);

/// What an entry rests on, such as "4 spools of PLA-CF and 34 of its other grades (J. Carter, My Tech Fun)".
std::string describe_sources(const Grade& grade);

}  // namespace beadwise
