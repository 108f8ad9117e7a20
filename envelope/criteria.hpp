#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

#include "envelope/criteria/criterion.hpp"

namespace beadwise {

/// Which interactions of a card a criterion uses.
enum class Interactions : std::uint8_t { none, normal, normal_and_shear };

struct CriterionKind {
  std::string_view name;
  Interactions interactions;
  /// Takes a complete card. Refuses one for which the surface is open.
  std::unique_ptr<Criterion> (*make)(const Card& card);
};

/// The SSIC is the first.
std::span<const CriterionKind> criterion_kinds();

/// The one that the card names. Refuses an unknown name.
const CriterionKind& criterion_kind_of(const Card& card);
/// The card's own criterion, with whatever the card lacks assumed as in `with_assumptions`.
std::unique_ptr<Criterion> criterion_of(const Card& card);

}  // namespace beadwise
