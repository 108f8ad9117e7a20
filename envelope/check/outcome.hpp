#pragma once

#include <span>

#include "core/choice.hpp"
#include "envelope/criteria/criterion.hpp"
#include "mechanics/buckling.hpp"

namespace beadwise {

/// The verdict on a part as a whole; see "The verdict" in docs/checking.md.
struct Outcome {
  /// `not_shown` means that the reserve factor is above 1, but the analysis is too uncertain to rely on it.
  enum class Kind : std::uint8_t { holds, holds_where_checked, not_shown, fails };

  Kind kind;
  double reserve_factor;  ///< The lower of the reserve factors for strength and for buckling.
  bool buckles_first;
  bool is_complete;  ///< Whether every place and every load was checked.
  /// The reserve factor after allowing for the mesh error e, and for the growth of bending as the load nears
  /// buckling (Rankine's formula): 1 / ((1 + e) / strength reserve + 1 / buckling factor).
  double assured_reserve;
  /// The reasons why the analysis cannot show that the part holds, whatever its reserve factor.
  std::vector<std::string> objections;

  [[nodiscard]] bool meets(double required_reserve) const {
    return is_complete && objections.empty() && assured_reserve >= required_reserve;
  }
};

inline constexpr std::array<Choice<Outcome::Kind>, 4> kOutcomes{
    {{"holds", Outcome::Kind::holds},
     {"holds where checked", Outcome::Kind::holds_where_checked},
     {"not shown", Outcome::Kind::not_shown},
     {"fails", Outcome::Kind::fails}}};

/// `mesh_error` is the share by which the stresses may be too low; a missing one counts as zero.
/// `has_unchecked_places` says that some place lacks a stress in some load case.
Outcome outcome_of(const Verdict& worst, double mesh_error, const Buckling& buckling,
                   bool has_unchecked_places, std::span<const Finding> findings);

}  // namespace beadwise
