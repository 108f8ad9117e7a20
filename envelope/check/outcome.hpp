#pragma once

#include <span>

#include "core/choice.hpp"
#include "envelope/criteria/criterion.hpp"
#include "mechanics/buckling.hpp"

namespace beadwise {

/// What a check shows of a part as a whole.
struct Outcome {
  enum class Kind : std::uint8_t { holds, holds_where_checked, not_shown, fails };

  Kind kind;
  double reserve_factor;  ///< The lower of those for strength and for buckling.
  bool buckles_first;
  bool is_complete;  ///< Nothing went unchecked.
  /// With the error of the mesh taken off, and the growth of bending as the load nears buckling (Rankine's
  /// formula).
  double assured_reserve;
  std::vector<std::string> doubts;  ///< Why the numbers cannot show that the part holds.

  [[nodiscard]] bool meets(double required_reserve) const {
    return is_complete && doubts.empty() && assured_reserve >= required_reserve;
  }
};

inline constexpr std::array<Choice<Outcome::Kind>, 4> kOutcomes{
    {{"holds", Outcome::Kind::holds},
     {"holds where checked", Outcome::Kind::holds_where_checked},
     {"not shown", Outcome::Kind::not_shown},
     {"fails", Outcome::Kind::fails}}};

/// `mesh_error` is the share by which the stresses may be too low, or missing. `has_unchecked_places` is for
/// those without a stress.
Outcome outcome_of(const Verdict& worst, double mesh_error, const Buckling& buckling,
                   bool has_unchecked_places, std::span<const Finding> findings);

}  // namespace beadwise
