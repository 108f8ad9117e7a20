#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

#include "envelope/criterion.hpp"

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

}  // namespace beadwise
