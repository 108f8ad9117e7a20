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

std::span<const double> part(const Values& values, std::size_t begin, std::size_t end) {
  return values.empty() ? std::span<const double>() : std::span(values).subspan(begin, end - begin);
}

/// The log as means over about a second, which is what cutting works on.
struct Seconds {
  std::size_t samples;  ///< In each.
  Values force, feed, command, temperature, diameter, ovality;

  explicit Seconds(const SensorLog& log)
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
        (*to)[i] = mean(part(*from, i * samples, (i + 1) * samples));
    });
  }
};

/// A spike stands out from the noise, and by half of the signal's own range or size.
std::vector<std::size_t> despike(Values& values) {
  if (values.empty()) return {};
  const double high = rough_quantile(values, 0.99);
  const double low = rough_quantile(values, 0.01);
  return remove_spikes(values, std::max(8 * noise_level(values), std::max({high - low, high, -low}) / 2));
}

/// An encoder that ticks less often than it is read would lose all its ticks as spikes.
void despike_feed(Values& feed) {
  if (feed.empty()) return;
  const double limit = 10 * std::max(rough_quantile(feed, 0.99), -rough_quantile(feed, 0.01));
  if (limit > 0) remove_spikes(feed, limit);
}

/// Counts the other way if the signal is mostly below zero.
bool make_positive(Values& samples, Values& seconds) {
  if (!(mean(seconds) < 0)) return false;
  for (Values* values : {&samples, &seconds}) {
    for (double& value : *values) value = -value;
  }
  return true;
}

/// The seconds before anything moves. Without a speed, those in which the force keeps a first, low reading.
std::size_t lead_in(const Seconds& seconds, const Values& driver) {
  if (!driver.empty()) {
    const double moving = rough_quantile(driver, 0.99) / 20;
    return static_cast<std::size_t>(
        std::ranges::find_if(driver, [&](double value) { return std::abs(value) > moving; }) -
        driver.begin());
  }
  const double first = seconds.force[0];
  const double largest = std::max(rough_quantile(seconds.force, 0.95), -rough_quantile(seconds.force, 0.05));
  const auto count =
      std::ranges::find_if(seconds.force,
                           [&](double value) { return std::abs(value - first) > largest / 30; }) -
      seconds.force.begin();
  return count >= 2 && std::abs(first) < largest / 2 ? static_cast<std::size_t>(count) : 0;
}

double zero_force(SensorLog& log, Seconds& seconds, double zero) {
  if (!is_known(zero)) {
    // A log of slip alone is taken while the drive turns.
    const bool always_driven = !log.slip.empty() && log.commanded_feed.empty();
    const std::size_t quiet =
        always_driven ? 0 : lead_in(seconds, seconds.command.empty() ? seconds.feed : seconds.command);
    zero = quiet > 0 ? rough_quantile(part(log.force, 0, quiet * seconds.samples), 0.5) : 0;
    if (quiet == 0)
      log.findings.push_back(
          {{log.source},
           "the log starts in motion, so the force is not zeroed unless its zero reading is given"});
  }
  for (Values* values : {&log.force, &seconds.force}) {
    if (zero != 0) std::ranges::for_each(*values, [&](double& value) { value -= zero; });
  }
  if (make_positive(log.force, seconds.force))
    log.findings.push_back({{log.source}, "the force counts downward, and is turned over"});
  return zero;
}

/// The runs between pauses, in seconds. A jump of the clock is a pause too.
std::vector<Stretch> find_runs(const SensorLog& log, const Seconds& seconds, double pause) {
  const Values& driver = !seconds.command.empty() ? seconds.command
                         : !seconds.feed.empty()  ? seconds.feed
                                                  : seconds.force;
  const bool by_force = &driver == &seconds.force;
  const double moving =
      by_force && !log.slip.empty() ? -HUGE_VAL : rough_quantile(driver, 0.99) / (by_force ? 6 : 20);
  const double second = static_cast<double>(seconds.samples) / log.rate;
  std::vector<Stretch> runs;
  double still = HUGE_VAL;
  for (std::size_t i = 0; i < driver.size(); ++i) {
    const double length = log.time_at(std::min((i + 1) * seconds.samples, log.force.size() - 1)) -
                          log.time_at(i * seconds.samples);
    if (std::abs(length - second) > std::max(pause, 1.5)) {
      still = HUGE_VAL;
    } else if (!(driver[i] > moving)) {
      still += second;
    } else {
      // The seconds in which a pause begins and ends count as moving.
      if (still > 0 && still + second >= pause) runs.push_back({i});
      runs.back().end = i + 1;
      still = 0;
    }
  }
  return runs;
}

/// A plateau ends where two seconds in a row stray from its mean. Its first quarter may still be settling.
std::vector<Stretch> find_plateaus(const Seconds& seconds, const std::vector<Stretch>& runs) {
  constexpr std::size_t kShortest = 5;
  struct Channel {
    const Values* values;
    double share, least, sum = 0;
  };
  std::vector<Channel> channels;
  for (const auto& [values, share] : {std::pair(&seconds.force, 0.08),
                                      {&seconds.feed, 0.04},
                                      {&seconds.command, 0.02},
                                      {&seconds.temperature, 0.006}}) {
    if (!values->empty()) channels.push_back({values, share, 3.5 * noise_level(*values)});
  }
  std::vector<Stretch> plateaus;
  for (const Stretch& run : runs) {
    for (std::size_t begin = run.begin, end = begin; begin < run.end; begin = end) {
      const auto strays = [&](std::size_t i) {
        return i == run.end || std::ranges::any_of(channels, [&](const Channel& channel) {
                 const double level = channel.sum / static_cast<double>(end - begin);
                 return std::abs((*channel.values)[i] - level) >
                        std::max(channel.share * std::abs(level), channel.least);
               });
      };
      for (Channel& channel : channels) channel.sum = 0;
      do {
        for (Channel& channel : channels) channel.sum += (*channel.values)[end];
      } while (++end < run.end && !(strays(end) && strays(end + 1)));
      if (end - begin >= kShortest) plateaus.push_back({begin + (end - begin) / 4, end - 1});
    }
  }
  return plateaus;
}

/// From seconds to samples, without those of a pause at either end.
void to_samples(Stretch& run, const SensorLog& log, const Seconds& seconds) {
  const bool last = run.end == seconds.force.size();
  const Values& driver = !log.commanded_feed.empty() ? log.commanded_feed : log.feed;
  const double moving =
      mean(part(log.commanded_feed.empty() ? seconds.feed : seconds.command, run.begin, run.end)) / 4;
  run = {run.begin * seconds.samples, last ? log.force.size() : run.end * seconds.samples};
  for (std::size_t i = 1; i < seconds.samples && !driver.empty() && run.end - run.begin > 2; ++i) {
    if (driver[run.begin] < moving) ++run.begin;
    if (driver[run.end - 1] < moving) --run.end;
  }
}

void take_means(Stretch& stretch, const SensorLog& log, double commanded_feed) {
  const auto mean_of = [&](const Values& values) { return mean(part(values, stretch.begin, stretch.end)); };
  const double command = log.commanded_feed.empty() ? commanded_feed : mean_of(log.commanded_feed);
  stretch.force = mean_of(log.force);
  stretch.temperature = mean_of(log.temperature);
  stretch.speed_ratio = log.slip.empty() ? mean_of(log.feed) / command : 1 - mean_of(log.slip);
  stretch.feed = log.feed.empty() ? command * stretch.speed_ratio : mean_of(log.feed);
}

void take_medians(Stretch& coupon, const SensorLog& log) {
  constexpr double kSettling = 5;
  const std::size_t begin = coupon.begin + std::min<std::size_t>(std::llround(kSettling * log.rate),
                                                                 (coupon.end - coupon.begin) / 2);
  const auto median_of = [&](const Values& values) {
    return rough_quantile(part(values, begin, coupon.end), 0.5);
  };
  coupon.steady_force = median_of(log.force);
  coupon.steady_ratio =
      log.slip.empty() ? coupon.speed_ratio * median_of(log.feed) / coupon.feed : 1 - median_of(log.slip);
}

/// The chance level allows for the memory of both channels, after Bartlett.
Correlation correlate(const Values& force, const Values& other, const std::vector<Stretch>& runs) {
  constexpr std::size_t kMostSeconds = 100'000;
  if (other.empty()) return {};
  std::array<Values, 2> centred;
  for (const Stretch& run : runs) {
    for (std::size_t k = 0; k < 2 && run.end - run.begin > 2; ++k) {
      const auto inner = part(k == 0 ? force : other, run.begin + 1, run.end - 1);
      const double centre = mean(inner);
      for (const double value : inner.first(std::min(inner.size(), kMostSeconds - centred.at(k).size())))
        centred.at(k).push_back(value - centre);
    }
  }
  const std::size_t count = centred[0].size();
  if (count < 10) return {};
  double memory = 1;
  for (const Values& values : centred)
    memory *= std::max(pearson(part(values, 0, count - 1), part(values, 1, count)), 0.0);
  return {pearson(centred[0], centred[1]),
          std::min(1.96 * std::sqrt((1 + memory) / (1 - memory) / static_cast<double>(count)), 1.0)};
}

}  // namespace

ReducedLog reduce_log(SensorLog log, const LogOptions& options) {
  log.require_whole();
  LogSummary summary;
  summary.cutoff = is_known(options.cutoff) ? options.cutoff : std::min(log.rate / 10, 2.0);
  if (summary.cutoff >= log.rate / 2)
    throw InputError(
        {log.source},
        "the cutoff is not below half the sample rate of " + format_quantity(log.rate, Dimension::rate),
        "Lower it");
  parallel_for(3, [&](std::size_t task) {
    if (task == 0) summary.spikes = despike(log.force);
    if (task == 1) despike_feed(log.feed);
    if (task == 2 && !log.temperature.empty()) remove_spikes(log.temperature, 20);
  });
  Seconds seconds(log);
  if (make_positive(log.feed, seconds.feed))
    log.findings.push_back({{log.source}, "the encoder counts downward, and is turned over"});
  summary.zero = zero_force(log, seconds, options.zero);

  std::vector<Stretch> runs = find_runs(log, seconds, options.pause);
  summary.plateaus = find_plateaus(seconds, runs);
  const std::size_t purges = std::erase_if(runs, [&](const Stretch& run) {
    return static_cast<double>((run.end - run.begin) * seconds.samples) < options.shortest * log.rate;
  });
  if (purges > 0)
    log.findings.push_back({{log.source},
                            fmt::format("runs under {} s are taken as purges, not coupons: {}",
                                        format_number(options.shortest), purges)});
  summary.with_diameter = correlate(seconds.force, seconds.diameter, runs);
  summary.with_ovality = correlate(seconds.force, seconds.ovality, runs);

  summary.coupons = runs;
  parallel_for(runs.size(), [&](std::size_t i) {
    to_samples(summary.coupons[i], log, seconds);
    take_means(summary.coupons[i], log, options.commanded_feed);
    take_medians(summary.coupons[i], log);
  });
  for (Stretch& plateau : summary.plateaus) {
    plateau = {plateau.begin * seconds.samples, plateau.end * seconds.samples};
    take_means(plateau, log, options.commanded_feed);
  }
  parallel_for(
      2, [&](std::size_t task) { low_pass(task == 0 ? log.force : log.feed, 4, summary.cutoff / log.rate); });
  parallel_for(2, [&](std::size_t task) {
    for (Stretch& stretch : task == 0 ? summary.coupons : summary.plateaus)
      stretch.force_deviation = standard_deviation(part(log.force, stretch.begin, stretch.end));
  });
  return {std::move(log), std::move(summary)};
}

}  // namespace beadwise
