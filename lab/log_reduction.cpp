#include "lab/log_reduction.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <numeric>

#include "core/numeric/signal.hpp"
#include "core/numeric/statistics.hpp"
#include "core/parallel.hpp"
#include "core/units.hpp"

namespace beadwise {
namespace {

using Values = std::vector<double>;

// The thresholds in this file are chosen values, not taken from a standard. Each trades missing a real event
// (a spike, a stop, a change of level) against mistaking noise for one.

/// A force spike exceeds this many standard deviations of the noise.
constexpr double kForceSpikeSigmas = 8;
/// A feed spike exceeds this multiple of the signal's magnitude.
constexpr double kFeedSpikeFactor = 10;
constexpr double kTemperatureSpikeKelvin = 20;

/// The filament moves while a speed exceeds its 99th percentile divided by this.
constexpr double kMovingSpeedDivisor = 20;
/// The same for the force, in a log without a speed.
constexpr double kMovingForceDivisor = 6;
/// In a log without a speed, idling ends once the force has changed by its magnitude divided by this.
constexpr double kIdleForceDivisor = 30;
/// The least error of the clock, in seconds, that counts as a jump. Clocks may tick in whole seconds.
constexpr double kShortestClockJump = 1.5;

/// On a plateau each channel stays within this share of its mean, or within `kPlateauSigmas` of its noise.
constexpr double kPlateauForceTolerance = 0.08;
constexpr double kPlateauFeedTolerance = 0.04;
constexpr double kPlateauCommandTolerance = 0.02;
constexpr double kPlateauTemperatureTolerance = 0.006;  ///< Of the absolute temperature: about 3 K.
constexpr double kPlateauSigmas = 3.5;

std::span<const double> slice(const Values& values, std::size_t begin, std::size_t end) {
  return values.empty() ? std::span<const double>() : std::span(values).subspan(begin, end - begin);
}

/// The log averaged over intervals of about one second. Runs and plateaus are found in these means.
struct SecondMeans {
  std::size_t samples;  ///< The number of samples in each mean.
  Values force, feed, command, temperature, diameter, ovality;

  explicit SecondMeans(const SensorLog& log)
      : samples(std::clamp<std::size_t>(std::llround(log.rate), 1, log.force.size())) {
    const std::array<std::pair<const Values*, Values*>, 6> channels{{{&log.force, &force},
                                                                     {&log.feed, &feed},
                                                                     {&log.commanded_feed, &command},
                                                                     {&log.temperature, &temperature},
                                                                     {&log.diameter, &diameter},
                                                                     {&log.ovality, &ovality}}};
    parallel_for(channels.size(), [&](std::size_t k) {
      const auto [from, to] = channels.at(k);
      to->resize(from->size() / samples);
      for (std::size_t i = 0; i < to->size(); ++i)
        (*to)[i] = mean(slice(*from, i * samples, (i + 1) * samples));
    });
  }
};

/// Removes the spikes of the force and returns their indices. A spike must stand out from the noise, and also
/// by half of the signal's range or magnitude.
std::vector<std::size_t> despike_force(Values& values) {
  if (values.empty()) return {};
  const double high = rough_quantile(values, 0.99);
  const double low = rough_quantile(values, 0.01);
  return remove_spikes(
      values, std::max(kForceSpikeSigmas * noise_level(values), std::max({high - low, high, -low}) / 2));
}

/// Uses a much higher limit than for the force: an encoder that ticks less often than it is read would
/// otherwise lose all its ticks as spikes.
void despike_feed(Values& feed) {
  if (feed.empty()) return;
  const double limit = kFeedSpikeFactor * std::max(rough_quantile(feed, 0.99), -rough_quantile(feed, 0.01));
  if (limit > 0) remove_spikes(feed, limit);
}

/// Reverses the sign of a channel whose mean is negative, and returns whether it did.
bool make_positive(Values& samples, Values& means) {
  if (!(mean(means) < 0)) return false;
  for (Values* values : {&samples, &means}) {
    for (double& value : *values) value = -value;
  }
  return true;
}

/// The number of seconds before the filament first moves. In a log without a speed, `motion` is empty, and
/// these are the seconds for which the force stays at a low first reading.
std::size_t idle_seconds(const SecondMeans& means, const Values& motion) {
  if (!motion.empty()) {
    const double moving = rough_quantile(motion, 0.99) / kMovingSpeedDivisor;
    return static_cast<std::size_t>(
        std::ranges::find_if(motion, [&](double value) { return std::abs(value) > moving; }) -
        motion.begin());
  }
  const double first = means.force[0];
  const double largest = std::max(rough_quantile(means.force, 0.95), -rough_quantile(means.force, 0.05));
  const auto count =
      std::ranges::find_if(
          means.force, [&](double value) { return std::abs(value - first) > largest / kIdleForceDivisor; }) -
      means.force.begin();
  return count >= 2 && std::abs(first) < largest / 2 ? static_cast<std::size_t>(count) : 0;
}

/// Subtracts the zero reading from the force, and returns it. A missing `zero` is found from the idle start.
double zero_force(SensorLog& log, SecondMeans& means, double zero) {
  if (!is_known(zero)) {
    // A log with slip but no commanded speed is recorded only while the drive turns, so it has no idle start.
    const bool always_driven = !log.slip.empty() && log.commanded_feed.empty();
    const std::size_t idle =
        always_driven ? 0 : idle_seconds(means, means.command.empty() ? means.feed : means.command);
    zero = idle > 0 ? rough_quantile(slice(log.force, 0, idle * means.samples), 0.5) : 0;
    if (idle == 0)
      log.findings.push_back(
          finding_with_parameters({log.source}, "the log starts in motion, so the force is not zeroed; " +
                                                    parameter("zero") + " gives its offset"));
  }
  for (Values* values : {&log.force, &means.force}) {
    if (zero != 0) std::ranges::for_each(*values, [&](double& value) { value -= zero; });
  }
  if (make_positive(log.force, means.force))
    log.findings.push_back({{log.source}, "the force counts downward, so its sign is reversed"});
  return zero;
}

/// The runs between pauses, as indices into `means`. A jump of the clock counts as a pause.
std::vector<Stretch> find_runs(const SensorLog& log, const SecondMeans& means, double pause) {
  const Values& motion = !means.command.empty() ? means.command
                         : !means.feed.empty()  ? means.feed
                                                : means.force;
  const bool motion_is_force = &motion == &means.force;
  const double moving =
      motion_is_force && !log.slip.empty()
          ? -HUGE_VAL
          : rough_quantile(motion, 0.99) / (motion_is_force ? kMovingForceDivisor : kMovingSpeedDivisor);
  const double second = static_cast<double>(means.samples) / log.rate;
  std::vector<Stretch> runs;
  double idle_time = HUGE_VAL;
  for (std::size_t i = 0; i < motion.size(); ++i) {
    const double length =
        log.time_at(std::min((i + 1) * means.samples, log.force.size() - 1)) - log.time_at(i * means.samples);
    if (std::abs(length - second) > std::max(pause, kShortestClockJump)) {
      idle_time = HUGE_VAL;
    } else if (!(motion[i] > moving)) {
      idle_time += second;
    } else {
      // The seconds in which a pause begins and ends count as moving.
      if (idle_time > 0 && idle_time + second >= pause) runs.push_back({i});
      runs.back().end = i + 1;
      idle_time = 0;
    }
  }
  return runs;
}

/// The plateaus within the runs, as indices into `means`. A plateau ends where two seconds in a row deviate
/// from its mean. Its first quarter is left out, because it may still be settling.
std::vector<Stretch> find_plateaus(const SecondMeans& means, const std::vector<Stretch>& runs) {
  constexpr std::size_t kShortestSeconds = 5;
  struct Channel {
    const Values* values;
    double relative_tolerance, noise_tolerance, sum = 0;
  };
  std::vector<Channel> channels;
  for (const auto& [values, relative_tolerance] : {std::pair(&means.force, kPlateauForceTolerance),
                                                   {&means.feed, kPlateauFeedTolerance},
                                                   {&means.command, kPlateauCommandTolerance},
                                                   {&means.temperature, kPlateauTemperatureTolerance}}) {
    if (!values->empty())
      channels.push_back({values, relative_tolerance, kPlateauSigmas * noise_level(*values)});
  }
  std::vector<Stretch> plateaus;
  for (const Stretch& run : runs) {
    for (std::size_t begin = run.begin, end = begin; begin < run.end; begin = end) {
      const auto deviates = [&](std::size_t i) {
        return i == run.end || std::ranges::any_of(channels, [&](const Channel& channel) {
                 const double level = channel.sum / static_cast<double>(end - begin);
                 return std::abs((*channel.values)[i] - level) >
                        std::max(channel.relative_tolerance * std::abs(level), channel.noise_tolerance);
               });
      };
      for (Channel& channel : channels) channel.sum = 0;
      do {
        for (Channel& channel : channels) channel.sum += (*channel.values)[end];
      } while (++end < run.end && !(deviates(end) && deviates(end + 1)));
      if (end - begin >= kShortestSeconds) plateaus.push_back({begin + (end - begin) / 4, end - 1});
    }
  }
  return plateaus;
}

/// Converts a run from indices of means to indices of samples, and trims the idle samples at either end.
void to_samples(Stretch& run, const SensorLog& log, const SecondMeans& means) {
  const bool last = run.end == means.force.size();
  const Values& motion = !log.commanded_feed.empty() ? log.commanded_feed : log.feed;
  const double moving =
      mean(slice(log.commanded_feed.empty() ? means.feed : means.command, run.begin, run.end)) / 4;
  run = {run.begin * means.samples, last ? log.force.size() : run.end * means.samples};
  for (std::size_t i = 1; i < means.samples && !motion.empty() && run.end - run.begin > 2; ++i) {
    if (motion[run.begin] < moving) ++run.begin;
    if (motion[run.end - 1] < moving) --run.end;
  }
}

void take_means(Stretch& stretch, const SensorLog& log, double commanded_feed) {
  const auto mean_of = [&](const Values& values) { return mean(slice(values, stretch.begin, stretch.end)); };
  const double command = log.commanded_feed.empty() ? commanded_feed : mean_of(log.commanded_feed);
  stretch.force = mean_of(log.force);
  stretch.temperature = mean_of(log.temperature);
  stretch.speed_ratio = log.slip.empty() ? mean_of(log.feed) / command : 1 - mean_of(log.slip);
  stretch.feed = log.feed.empty() ? command * stretch.speed_ratio : mean_of(log.feed);
}

void take_medians(Stretch& coupon, const SensorLog& log) {
  constexpr double kSettlingSeconds = 5;
  const std::size_t begin = coupon.begin + std::min<std::size_t>(std::llround(kSettlingSeconds * log.rate),
                                                                 (coupon.end - coupon.begin) / 2);
  const auto median_of = [&](const Values& values) {
    return rough_quantile(slice(values, begin, coupon.end), 0.5);
  };
  coupon.steady_force = median_of(log.force);
  coupon.steady_ratio =
      log.slip.empty() ? coupon.speed_ratio * median_of(log.feed) / coupon.feed : 1 - median_of(log.slip);
}

/// The significance level allows for the lag-one autocorrelation of both channels, by Bartlett's formula.
Correlation correlate(const Values& force, const Values& other, const std::vector<Stretch>& runs) {
  constexpr double kNormalQuantile975 = 1.96;
  constexpr std::size_t kMostSeconds = 100'000;
  if (other.empty()) return {};
  std::array<Values, 2> centred;
  for (const Stretch& run : runs) {
    for (std::size_t k = 0; k < 2 && run.end - run.begin > 2; ++k) {
      const auto inner = slice(k == 0 ? force : other, run.begin + 1, run.end - 1);
      const double centre = mean(inner);
      for (const double value : inner.first(std::min(inner.size(), kMostSeconds - centred.at(k).size())))
        centred.at(k).push_back(value - centre);
    }
  }
  const std::size_t count = centred[0].size();
  if (count < 10) return {};
  double autocorrelation = 1;
  for (const Values& values : centred)
    autocorrelation *= std::max(pearson(slice(values, 0, count - 1), slice(values, 1, count)), 0.0);
  return {pearson(centred[0], centred[1]),
          std::min(kNormalQuantile975 *
                       std::sqrt((1 + autocorrelation) / (1 - autocorrelation) / static_cast<double>(count)),
                   1.0)};
}

}  // namespace

ReducedLog reduce_log(SensorLog log, const LogOptions& options) {
  log.require_consistent();
  LogSummary summary;
  summary.cutoff = is_known(options.cutoff) ? options.cutoff : std::min(log.rate / 10, 2.0);
  if (summary.cutoff >= log.rate / 2)
    throw InputError(
        {log.source},
        "the cutoff is not below half the sample rate of " + format_quantity(log.rate, Dimension::rate),
        "Lower the cutoff");
  parallel_for(3, [&](std::size_t task) {
    if (task == 0) summary.spikes = despike_force(log.force);
    if (task == 1) despike_feed(log.feed);
    if (task == 2 && !log.temperature.empty()) remove_spikes(log.temperature, kTemperatureSpikeKelvin);
  });
  SecondMeans means(log);
  if (make_positive(log.feed, means.feed))
    log.findings.push_back({{log.source}, "the encoder counts downward, so its sign is reversed"});
  summary.zero = zero_force(log, means, options.zero);

  std::vector<Stretch> runs = find_runs(log, means, options.pause);
  summary.plateaus = find_plateaus(means, runs);
  const std::size_t purges = std::erase_if(runs, [&](const Stretch& run) {
    return static_cast<double>((run.end - run.begin) * means.samples) < options.shortest * log.rate;
  });
  if (purges > 0)
    log.findings.push_back({{log.source},
                            fmt::format("runs under {} s are taken as purges, not coupons: {}",
                                        format_number(options.shortest), purges)});
  summary.with_diameter = correlate(means.force, means.diameter, runs);
  summary.with_ovality = correlate(means.force, means.ovality, runs);

  summary.coupons = runs;
  parallel_for(runs.size(), [&](std::size_t i) {
    to_samples(summary.coupons[i], log, means);
    take_means(summary.coupons[i], log, options.commanded_feed);
    take_medians(summary.coupons[i], log);
  });
  for (Stretch& plateau : summary.plateaus) {
    plateau = {plateau.begin * means.samples, plateau.end * means.samples};
    take_means(plateau, log, options.commanded_feed);
  }
  parallel_for(
      2, [&](std::size_t task) { low_pass(task == 0 ? log.force : log.feed, 4, summary.cutoff / log.rate); });
  parallel_for(2, [&](std::size_t task) {
    for (Stretch& stretch : task == 0 ? summary.coupons : summary.plateaus)
      stretch.force_deviation = standard_deviation(slice(log.force, stretch.begin, stretch.end));
  });
  return {std::move(log), std::move(summary)};
}

}  // namespace beadwise
