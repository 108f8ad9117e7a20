#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <string_view>

namespace beadwise {

/// Components in VTK's order: 11, 22, 33, 12, 23, 13. Tension is positive.
using Stress = std::array<double, 6>;

inline constexpr std::array<std::string_view, 6> kComponentNames{"s11", "s22", "s33", "s12", "s23", "s13"};
inline constexpr std::array<std::string_view, 6> kComponentSymbols{"σ11", "σ22", "σ33", "τ12", "τ23", "τ13"};

enum class Frame : std::uint8_t { material, global };

/// Receives stresses a part at a time.
using StressSink = std::function<void(std::span<const Stress> stresses)>;
/// Passes all stresses of a field to a sink, so that a large one need not be in memory at once.
using StressSource = std::function<void(const StressSink& sink)>;

/// A source of stresses that are in memory. They must outlive it.
inline StressSource source_of(std::span<const Stress> stresses) {
  return [stresses](const StressSink& sink) { sink(stresses); };
}

}  // namespace beadwise
