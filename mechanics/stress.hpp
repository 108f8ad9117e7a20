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

/// The axes in which the components of a stress are given.
enum class Frame : std::uint8_t { material, global };

/// Receives the stresses of a field, one chunk per call.
using StressSink = std::function<void(std::span<const Stress> stresses)>;
/// Passes all stresses of a field to a sink in chunks, so that a large field need not be in memory at once.
using StressSource = std::function<void(const StressSink& sink)>;

/// A source of stresses that are already in memory. They must outlive the source.
inline StressSource source_of(std::span<const Stress> stresses) {
  return [stresses](const StressSink& sink) { sink(stresses); };
}

}  // namespace beadwise
