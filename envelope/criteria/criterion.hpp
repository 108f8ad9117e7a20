#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

#include "materials/card.hpp"
#include "mechanics/stress.hpp"

namespace beadwise {

/// The failure mode: that of the governing normal stress on axis 1, 2 or 3, or of any shear stress.
enum class Mode : std::uint8_t { bead, between_beads, between_layers, shear, none };
inline constexpr std::array<std::string_view, 5> kModeNames{"bead", "between beads", "between layers",
                                                            "shear", "none"};

/// How near one stress state is to failure, and why.
struct Verdict {
  double index = 0;  ///< The failure index: 1 at failure, and proportional to the load.
  Mode mode = Mode::none;
  /// The strength against the component with the largest ratio of stress to strength. If the components with
  /// assumed strengths have at least half of the sum of the squared ratios, it is the largest among those, so
  /// that a reliance on assumptions shows. It has no meaning if `mode` is `none`.
  Property governing = Property::Xt;
  Provenance provenance = Provenance::measured;  ///< Where the governing strength came from.
  std::array<float, 6> stress{};                 ///< The stress that was judged, in material axes.

  /// The reserve factor: the multiple of the load that causes failure. Infinite at zero stress.
  [[nodiscard]] double reserve() const { return 1 / index; }
};

/// A failure criterion for stresses in Pa and in material axes: 1 along the bead, 2 across it in the layer,
/// and 3 in the build direction. Rotate global stresses first.
///
/// The failure index is 1 on the envelope and proportional to the load. A stress that is not finite has an
/// infinite index, so that no comparison takes it for a safe one. Const calls are safe from any thread.
class Criterion {
 public:
  /// `card` must be complete, as `with_assumptions` makes it.
  explicit Criterion(Card card);
  virtual ~Criterion() = default;

  /// Writes the failure index of each stress. `indices` must be at least as long as `stresses`.
  virtual void evaluate(std::span<const Stress> stresses, std::span<double> indices) const = 0;

  [[nodiscard]] double index(const Stress& stress) const;
  [[nodiscard]] Verdict judge(const Stress& stress) const { return judge(stress, index(stress)); }
  /// As above, without computing the failure index again.
  [[nodiscard]] Verdict judge(const Stress& stress, double index) const;

  [[nodiscard]] const Card& card() const { return card_; }

 private:
  Card card_;
  Stress per_positive_{};  ///< The reciprocal of the strength against each positive component.
  Stress per_negative_{};  ///< The same for negative components.
};

}  // namespace beadwise
