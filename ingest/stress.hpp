#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace beadwise {

/// Components in VTK's order: 11, 22, 33, 12, 23, 13. Tension is positive.
using Stress = std::array<double, 6>;

inline constexpr std::array<std::string_view, 6> kComponentNames{"s11", "s22", "s33", "s12", "s23", "s13"};
inline constexpr std::array<std::string_view, 6> kComponentSymbols{"σ11", "σ22", "σ33", "τ12", "τ23", "τ13"};

enum class Frame : std::uint8_t { material, global };

}  // namespace beadwise
