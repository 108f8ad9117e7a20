#include "solver/differentiate.hpp"
#include "solver/stage.hpp"

namespace beadwise {
namespace {

enum Index : std::uint8_t { kGain, kAcceleration, kTraction, kMeltLimit, kCount };

std::vector<Constant> constants(const Polymer& /*polymer*/) {
  using enum Scale;
  // clang-format off
  return {
      {"feed_gain", Dimension::ratio, logarithmic, 1, 0.05, {0.2, 3}, "speed ratio of a slow, long pass"},
      {"acceleration", Dimension::acceleration, logarithmic, 1.5, 1, {0.02, 200}, "of the print head"},
      {"traction", Dimension::force, logarithmic, 40, 0.7, {1, 2000}, "force at which the drive loses half the feed"},
      {"melt_limit_fourier", Dimension::ratio, logarithmic, 0.15, 1, {0.001, 10}, "Fourier number of the greatest feed"},
  };
  // clang-format on
}

/// Each pass takes L/U, and U/a more for braking and starting again.
template <class T>
T pace(const T* k, const Operation& operation) {
  const double speed = operation.setting.speed;
  return 1.0 / (1.0 + speed * speed / (k[kAcceleration] * operation.pass_length));
}

template <class T>
T speed_ratio(const T* k, const Operation& operation) {
  using std::sqrt;
  const T load = operation.demand_force / k[kTraction];
  const T grip = 1.0 / (1.0 + load * load * load);
  const T overrun = k[kMeltLimit] / operation.fourier(operation.commanded_feed);
  const T melted = 1.0 / sqrt(sqrt(1.0 + overrun * overrun * overrun * overrun));
  return k[kGain] * pace(k, operation) * grip * melted;
}

}  // namespace

double pace_of(std::span<const double> speed_ratio_constants, const Operation& operation) {
  return pace(speed_ratio_constants.data(), operation);
}

double gripping_ratio_of(std::span<const double> speed_ratio_constants, const Operation& operation) {
  return speed_ratio_constants[kGain] * pace_of(speed_ratio_constants, operation);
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
    0.03};

}  // namespace beadwise
