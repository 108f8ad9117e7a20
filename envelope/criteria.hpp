#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

#include "envelope/criteria/criterion.hpp"

namespace beadwise {

/// Which of a card's interaction terms a criterion uses: none, those between two normal stresses, or also
/// those between a normal and a shear stress.
enum class Interactions : std::uint8_t { none, normal, normal_and_shear };

/// A failure criterion that a card or an option can name.
struct CriterionKind {
  std::string_view name;
  Interactions interactions;
  /// Makes the criterion of a complete card. Refuses a card whose failure surface would be open.
  std::unique_ptr<Criterion> (*make)(const Card& card);
};

/// All criteria. The first is the Stress-Stress Interaction Criterion (SSIC).
std::span<const CriterionKind> criterion_kinds();

/// The kind of criterion that the card names. Refuses an unknown name.
const CriterionKind& criterion_kind_of(const Card& card);
/// The criterion that the card names. Values that the card lacks are assumed, as in `with_assumptions`.
std::unique_ptr<Criterion> criterion_of(const Card& card);

}  // namespace beadwise
