#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

#include "materials/card.hpp"
#include "mechanics/stress.hpp"

namespace beadwise {

enum class Mode : std::uint8_t { bead, between_beads, between_layers, shear, none };
inline constexpr std::array<std::string_view, 5> kModeNames{"bead", "between beads", "between layers",
                                                            "shear", "none"};

/// How near one stress state is to failure, and why.
struct Verdict {
  double index = 0;
  Mode mode = Mode::none;
  /// The strength that the stress uses most of; or the foremost assumed one, if those together count for more
  /// than the rest. Void at zero stress.
  Property governing = Property::Xt;
  Provenance provenance = Provenance::measured;
  std::array<float, 3> in_layer{};  ///< The stress's 11, 22 and 12, for pictures.

  /// The factor on the load at which failure comes. Infinite at zero stress.
  [[nodiscard]] double reserve() const { return 1 / index; }
};

/// A failure criterion in material axes. Its index is 1 on the envelope and proportional to the load.
/// A stress that is not finite has an infinite index, so that no comparison takes it for a safe one.
/// Const calls are safe from any thread.
class Criterion {
 public:
  /// `card` must be complete, as `with_assumptions` makes it.
  explicit Criterion(Card card);
  virtual ~Criterion() = default;

  virtual void evaluate(std::span<const Stress> stresses, std::span<double> indices) const = 0;

  [[nodiscard]] double index(const Stress& stress) const;
  [[nodiscard]] Verdict judge(const Stress& stress) const { return judge(stress, index(stress)); }
  /// For a stress whose index is known.
  [[nodiscard]] Verdict judge(const Stress& stress, double index) const;

  [[nodiscard]] const Card& card() const { return card_; }

 private:
  Card card_;
  Stress per_positive_{};  ///< One over the strength against each component.
  Stress per_negative_{};
};

}  // namespace beadwise
