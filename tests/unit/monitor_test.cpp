#include "cases/workflows/monitor.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <span>

#include "ingest/lab/sensor_line.hpp"
#include "learn/model/model_file.hpp"
#include "tests/support/helpers.hpp"

namespace beadwise::testing {
namespace {

/// What the sensors of the built-in model's printer show at the setting of `new_monitor`.
constexpr double kSoundForce = 5.5;
constexpr double kSoundFeed = 1.3 * kMillimetre;
constexpr double kSampleRate = 5;

/// A fault lasts from `kOnset` to `kRepair`, after the two minutes in which the monitor learns the print.
constexpr double kOnset = 150;
constexpr double kRepair = 210;
constexpr double kDuration = 260;

Monitor new_monitor(const MonitorOptions& options = {}) {
  static const Model model = read_model("abs-mg94");
  return monitor_of(model, Setting{0.2 * kMillimetre, 0.4 * kMillimetre, 40 * kMillimetre}, options);
}

/// A sound print: noise of 4% in force and 10% in speed, a spike in one force reading of a hundred, and every
/// 20 s a retraction, a short travel and a prime.
SensorLog sound_log(unsigned seed, double duration = kDuration) {
  std::mt19937 random(seed);
  SensorLog log{.source = "synthetic", .rate = kSampleRate};
  for (int sample = 0; sample < duration * kSampleRate; ++sample) {
    double force = kSoundForce * (1 + normal(random, 0.04));
    double feed = kSoundFeed * (1 + normal(random, 0.1));
    if (uniform(random, 0, 1) < 0.01) force *= 10;
    if (const int phase = sample % 100; phase >= 95) {
      force = normal(random, 0.1);
      feed = phase == 95 ? -5 * kMillimetre : phase == 99 ? 5 * kMillimetre : 0;
    }
    log.force.push_back(force);
    log.feed.push_back(feed);
  }
  return log;
}

std::span<double> between(std::vector<double>& channel, double start, double end) {
  return {channel.begin() + std::lround(start * kSampleRate),
          channel.begin() + std::lround(end * kSampleRate)};
}

void scale(std::span<double> readings, double factor) {
  for (double& reading : readings) reading *= factor;
}

std::vector<Alarm> alarms_of(const SensorLog& log, const MonitorOptions& options = {}) {
  Monitor monitor = new_monitor(options);
  std::vector<Alarm> alarms = replay_log(monitor, log);
  EXPECT_TRUE(monitor.has_started());
  return alarms;
}

/// Such as "clog cleared".
std::string names_of(const std::vector<Alarm>& alarms) {
  std::string names;
  for (const Alarm& alarm : alarms)
    names +=
        fmt::format("{}{}", names.empty() ? "" : " ", kFaultNames.at(static_cast<std::size_t>(alarm.fault)));
  return names;
}

::testing::AssertionResult is_within(double value, Range range) {
  if (range.contains(value)) return ::testing::AssertionSuccess();
  return ::testing::AssertionFailure() << value << " is not within " << range.low << " to " << range.high;
}

/// Expects this fault alone, `delay` seconds after its onset. It must clear 30 s after its repair, plus at
/// most the 8 s of the medians' window.
void expect_raised_and_cleared(const std::vector<Alarm>& alarms, const std::string& fault, Range delay) {
  ASSERT_EQ(names_of(alarms), fault + " cleared");
  EXPECT_TRUE(is_within(alarms[0].time - kOnset, delay));
  EXPECT_TRUE(is_within(alarms[1].time - kRepair, {30, 38}));
}

/// A fault must fill half of the 8 s window before it moves a median, and then hold for 1 s.
constexpr Range kMedianDelay{4, 8};

class MonitorWithSeed : public ::testing::TestWithParam<unsigned> {};
INSTANTIATE_TEST_SUITE_P(Seeds, MonitorWithSeed, ::testing::Range(0U, 4U));

TEST_P(MonitorWithSeed, RaisesNothingOnASoundPrint) {
  EXPECT_EQ(names_of(alarms_of(sound_log(GetParam(), 900))), "");
}

TEST_P(MonitorWithSeed, DoubledForceIsAClog) {
  SensorLog log = sound_log(GetParam());
  scale(between(log.force, kOnset, kRepair), 2);
  const std::vector<Alarm> alarms = alarms_of(log);
  ASSERT_NO_FATAL_FAILURE(expect_raised_and_cleared(alarms, "clog", kMedianDelay));
  EXPECT_NEAR(alarms[0].force, 2 * kSoundForce, 0.2 * kSoundForce);
  EXPECT_TRUE(alarms[0].force_band.contains(kSoundForce));
  EXPECT_GT(alarms[0].force, alarms[0].force_band.high);
  EXPECT_LT(alarms[0].speed_factor, 0.7);
}

TEST_P(MonitorWithSeed, SlowFilamentAtFullForceIsSlip) {
  SensorLog log = sound_log(GetParam());
  scale(between(log.feed, kOnset, kRepair), 0.65);
  const std::vector<Alarm> alarms = alarms_of(log);
  ASSERT_NO_FATAL_FAILURE(expect_raised_and_cleared(alarms, "slip", kMedianDelay));
  EXPECT_TRUE(is_within(alarms[0].speed_factor, {0.6, 0.82}));
}

TEST_P(MonitorWithSeed, NoForceOnMovingFilamentIsARunOut) {
  SensorLog log = sound_log(GetParam());
  scale(between(log.force, kOnset, kRepair), 0.02);
  expect_raised_and_cleared(alarms_of(log), "run_out", kMedianDelay);
}

TEST_P(MonitorWithSeed, AFrozenReadingIsADeadSensor) {
  for (const auto& [channel, name] : {std::pair(&SensorLog::force, "force"), {&SensorLog::feed, "speed"}}) {
    SCOPED_TRACE(name);
    SensorLog log = sound_log(GetParam());
    std::ranges::fill(between(log.*channel, kOnset, kRepair), (log.*channel).front());
    const std::vector<Alarm> alarms = alarms_of(log);
    ASSERT_NO_FATAL_FAILURE(expect_raised_and_cleared(alarms, "dead_sensor", {8, 9}));
    EXPECT_EQ(alarms[0].evidence, fmt::format("the {} reading is frozen", name));
  }
}

TEST(Monitor, ToleratesALastingChangeWithinItsThresholds) {
  for (const auto& [channel, factor] :
       {std::pair(&SensorLog::force, 1.3), {&SensorLog::force, 0.35}, {&SensorLog::feed, 0.9}}) {
    SensorLog log = sound_log(0);
    scale(between(log.*channel, kOnset, kDuration), factor);
    EXPECT_EQ(names_of(alarms_of(log)), "") << factor;
  }
}

TEST(Monitor, ForceThatCreepsUpIsFriction) {
  SensorLog log = sound_log(0, 600);
  for (std::size_t i = 0; i < log.force.size(); ++i)
    log.force[i] *= 1 + 0.1 * std::max(log.time_at(i) - kOnset, 0.0) / 60;
  const std::vector<Alarm> alarms = alarms_of(log);
  ASSERT_EQ(names_of(alarms), "friction");
  // At 10% a minute the force has risen by 40% after 240 s, and the median of a minute lags by 30 s.
  EXPECT_NEAR(alarms[0].time - kOnset, 270, 20);
}

TEST(Monitor, AStopIsARunOutOnlyAfterTheLongestPause) {
  SensorLog log = sound_log(0);
  scale(between(log.force, kOnset, kRepair), 0);
  scale(between(log.feed, kOnset, kRepair), 0);
  expect_raised_and_cleared(alarms_of(log, {.longest_pause = 20}), "run_out", {20, 28});
  EXPECT_EQ(names_of(alarms_of(log, {.longest_pause = 70})), "");
}

TEST(Monitor, TakesTheZeroOfForceFromBeforeTheFilamentMoves) {
  constexpr double kOffset = 50;
  SensorLog log = sound_log(0);
  scale(between(log.force, 0, 10), 0);
  scale(between(log.feed, 0, 10), 0);
  scale(between(log.force, kOnset, kRepair), 2);
  for (double& force : log.force) force += kOffset;
  expect_raised_and_cleared(alarms_of(log), "clog", kMedianDelay);
}

TEST(Monitor, AStreamWithGarbageRaisesTheAlarmsOfItsLog) {
  SensorLog log = sound_log(0);
  scale(between(log.force, kOnset, kRepair), 2);
  // The stream's own header overrides this one, with another order and other units.
  SensorLines lines("force [N],speed [mm/s]", 1);
  EXPECT_FALSE(lines.read("time [ms];speed [mm/min];force [N]\r"));
  Monitor monitor = new_monitor();
  std::vector<Alarm> alarms;
  for (std::size_t i = 0; i < log.force.size(); ++i) {
    if (i % 100 == 0) {
      EXPECT_FALSE(lines.read("ok T:230\xfe"));
      EXPECT_FALSE(lines.read("12;"));
    }
    const std::optional<Reading> reading = lines.read(fmt::format(
        "{:.0f};{:.4f};{:.4f}\r", 1000 * log.time_at(i), 60 * log.feed[i] / kMillimetre, log.force[i]));
    ASSERT_TRUE(reading);
    if (const std::optional<Alarm> alarm = monitor.add(*reading)) alarms.push_back(*alarm);
  }
  EXPECT_EQ(lines.garbage(), 2 * log.force.size() / 100);
  const std::vector<Alarm> replayed = alarms_of(log);
  ASSERT_EQ(names_of(alarms), "clog cleared");
  ASSERT_EQ(names_of(replayed), "clog cleared");
  // The stream's first reading comes one step of the given rate after time zero.
  EXPECT_NEAR(alarms[0].time - 1, replayed[0].time, 0.3);
  EXPECT_NEAR(alarms[0].force, replayed[0].force, 0.1);
}

TEST(SensorLines, TakesTheSpeedFromAnEncodersLength) {
  SensorLines lines("force [N],filament_length [mm]", kSampleRate);
  EXPECT_EQ(lines.read("5,100").value().feed, 0);
  EXPECT_NEAR(lines.read("5,100.26").value().feed, kSoundFeed, 1e-12);
}

TEST(SensorLines, RefusesAHeaderWithoutAFilamentSpeed) {
  EXPECT_TRUE(refuses([] { SensorLines("time [s],force [N]", kSampleRate); }, {"filament speed"}));
}

TEST(ReplayLog, RefusesChannelsThatDifferInLength) {
  for (const auto channel :
       {&SensorLog::force, &SensorLog::feed, &SensorLog::commanded_feed, &SensorLog::time}) {
    SensorLog log = sound_log(0, 10);
    (log.*channel).resize(7);
    EXPECT_TRUE(refuses([&] { alarms_of(log); }, {"differ in length"}));
  }
}

TEST(ReplayLog, RefusesALogWithoutAFilamentSpeed) {
  SensorLog log = sound_log(0, 10);
  log.feed.clear();
  EXPECT_TRUE(refuses([&] { alarms_of(log); }, {"no filament speed"}));
}

}  // namespace
}  // namespace beadwise::testing
