#include "solver/process/differentiate.hpp"
#include "solver/process/stage.hpp"

namespace beadwise {
namespace {

/// The position of each constant in `constants()`, and in the array `k` of their values.
enum Index : std::uint8_t { kGain, kAcceleration, kTraction, kSharpness, kCount };

std::vector<Constant> constants(const Polymer& /*polymer*/) {
  using enum Scale;
  // clang-format off
  return {
      {"feed_gain", Dimension::ratio, logarithmic, 1, 0.05, {0.2, 3}, "speed ratio of a slow, long pass"},
      {"acceleration", Dimension::acceleration, logarithmic, 1.5, 1, {0.02, 200},
       "acceleration of the print head"},
      {"traction", Dimension::force, logarithmic, 40, 0.7, {1, 2000},
       "force at which the drive loses half the feed"},
      {"slip_exponent", Dimension::ratio, logarithmic, 3, 0.4, {1, 12},
       "how abruptly slip sets in with force"},
  };
  // clang-format on
}

/// The head's mean speed over its commanded speed V. A pass of length L takes L/V, and V/a more to brake and
/// start again at acceleration a.
template <class T>
T mean_speed_fraction(const T* k, const Operation& operation) {
  const double speed = operation.setting.speed;
  return 1.0 / (1.0 + speed * speed / (k[kAcceleration] * operation.pass_length));
}

/// The mean filament speed over the commanded one, after the head's slowing at turns and the drive's slip.
template <class T>
T speed_ratio(const T* k, const Operation& operation) {
  using std::exp, std::log;
  const T slip = exp(k[kSharpness] * log(operation.required_force / k[kTraction]));
  return k[kGain] * mean_speed_fraction(k, operation) / (1.0 + slip);
}

}  // namespace

double mean_speed_fraction_of(std::span<const double> speed_ratio_constants, const Operation& operation) {
  return mean_speed_fraction(speed_ratio_constants.data(), operation);
}

const Stage kSpeedRatioStage{
    constants,
    [](const Polymer& /*polymer*/) {
      return Link{Link::Kind::soft_linear, 1};
    },
    [](std::span<const double> values, const Operation& operation, std::span<double> gradient) {
      return differentiate<kCount>(values, gradient,
                                   [&](const auto* k) { return speed_ratio(k, operation); });
    },
    /*scatter=*/0.03};

}  // namespace beadwise
