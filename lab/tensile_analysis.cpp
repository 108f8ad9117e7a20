#include "lab/tensile_analysis.hpp"

#include <boost/math/statistics/linear_regression.hpp>
#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <span>

namespace beadwise {
namespace {

// These shares of the peak load are chosen values, not taken from a test standard. They trade sensitivity to
// real events against robustness to noise.

/// The specimen has broken when the load drops by `kBreakDrop` in one reading, or falls below `kBrokenLoad`.
constexpr double kBreakDrop = 0.2;
constexpr double kBrokenLoad = 0.1;
/// A spike exceeds both neighbours by this share, plus twice the preceding step.
constexpr double kSpikeHeight = 0.05;
/// A pull reaches this share of the record's highest load.
constexpr double kLeastPullLoad = 0.1;
/// A pull is over when the load falls below this share of its peak.
constexpr double kUnloaded = 0.05;
/// A first reading above this share is reported as a possible zero error.
constexpr double kReportedOffset = 0.05;

struct Line {
  double slope = kMissing;
  double intercept = kMissing;
};

/// The least-squares line of stress on strain, over the readings up to the peak for which `values` lies in
/// `window`. Missing if there are fewer than three such readings.
Line line_within(const TensileResult& curve, std::size_t peak, const std::vector<double>& values,
                 Range window) {
  std::vector<double> x;
  std::vector<double> y;
  for (std::size_t i = 0; i <= peak && (values[i] <= window.high || x.size() < 2); ++i) {
    if (!window.contains(values[i])) continue;
    x.push_back(curve.strain[i]);
    y.push_back(curve.stress[i]);
  }
  if (x.size() < 3 || std::ranges::min(x) == std::ranges::max(x)) return {};
  const auto [intercept, slope] = boost::math::statistics::simple_ordinary_least_squares(x, y);
  return {slope, intercept};
}

Line steepest_line(const TensileResult& curve, std::size_t peak) {
  constexpr std::size_t kBands = 6;
  const double band = (curve.stress[peak] - curve.stress[0]) / kBands;
  std::array<Line, kBands> lines;
  for (std::size_t k = 0; k < kBands; ++k) {
    const double low = curve.stress[0] + band * static_cast<double>(k);
    lines.at(k) = line_within(curve, peak, curve.stress, {low, low + band});
  }
  Line best;
  double greatest_sum = 0;
  for (std::size_t k = 0; k + 1 < kBands; ++k) {
    if (!(lines.at(k).slope + lines.at(k + 1).slope > greatest_sum)) continue;
    greatest_sum = lines.at(k).slope + lines.at(k + 1).slope;
    best = lines.at(k).slope > lines.at(k + 1).slope ? lines.at(k) : lines.at(k + 1);
  }
  return best;
}

void fit_modulus(TensileResult& result, std::size_t peak, ModulusMethod method) {
  constexpr Range kIsoWindow{0.0005, 0.0025};
  // A chosen margin: the standard's window is kept unless it is clearly flatter than the steepest part.
  constexpr double kLeastIsoSlopeShare = 0.9;
  const Line iso = line_within(result, peak, result.strain, kIsoWindow);
  const Line steepest = steepest_line(result, peak);
  if (method == ModulusMethod::automatic) {
    method = iso.slope >= kLeastIsoSlopeShare * steepest.slope || !is_known(steepest.slope)
                 ? ModulusMethod::iso
                 : ModulusMethod::steepest;
  }
  const Line line = method == ModulusMethod::iso ? iso : steepest;
  if (!(line.slope > 0)) {
    result.notes.emplace_back("too few rising readings for a modulus");
    return;
  }
  result.method = method;
  result.modulus = line.slope;
  // With a preload the line reaches zero stress at a negative strain, which is not a toe.
  result.toe = std::max(-line.intercept / line.slope, 0.0);
}

/// The index of the last reading before the specimen broke. Empty if the load never drops.
std::optional<std::size_t> find_break(const std::vector<double>& load, std::size_t peak) {
  for (std::size_t i = peak; i + 1 < load.size(); ++i) {
    if (load[i] - load[i + 1] > kBreakDrop * load[peak] || load[i + 1] < kBrokenLoad * load[peak]) return i;
  }
  return std::nullopt;
}

std::vector<double> divided(std::vector<double> values, double divisor, double origin = 0) {
  for (double& value : values) value = (value - origin) / divisor;
  return values;
}

void remove_spikes(std::vector<double>& load, TensileRecord& record) {
  std::vector<std::size_t> spikes;
  double sustained_peak = 0;
  for (std::size_t i = 1; i < load.size(); ++i)
    sustained_peak = std::max(sustained_peak, std::min(load[i - 1], load[i]));
  for (std::size_t i = 0; i < load.size(); ++i) {
    const double before = load[i > 0 ? i - 1 : 1];
    // The peak of a brittle break is not a spike, because the step up to it is like the steps before it.
    const double step = i > 1 ? std::abs(before - load[i - 2]) : 0;
    const double higher_neighbour = std::max(before, i + 1 < load.size() ? load[i + 1] : before);
    if (load[i] - higher_neighbour <= kSpikeHeight * sustained_peak + 2 * step) continue;
    load[i] = higher_neighbour;
    spikes.push_back(i + 1);
  }
  if (spikes.empty()) return;
  record.findings.push_back({{},
                             fmt::format("{} of the load not used, first reading {}",
                                         count_of(spikes.size(), "spike"), spikes[0])});
}

}  // namespace

std::vector<TensileRecord> separate_pulls(TensileRecord record) {
  constexpr std::size_t kLeastReadings = 10;
  record.require_consistent();
  remove_spikes(record.force, record);
  remove_spikes(record.stress, record);
  const std::vector<double>& load = record.force.empty() ? record.stress : record.force;
  const double highest = std::ranges::max(load);
  std::vector<std::size_t> starts{0};
  double peak = 0;
  std::size_t last_low = 0;
  for (std::size_t i = 0; i < load.size(); ++i) {
    if (peak > kLeastPullLoad * highest && load[i] < kUnloaded * peak) last_low = i;
    if (last_low >= starts.back() + kLeastReadings && load[i] > kLeastPullLoad * highest &&
        load.size() - last_low >= kLeastReadings) {
      starts.push_back(last_low);
      peak = 0;
    }
    peak = std::max(peak, load[i]);
  }
  if (starts.size() == 1) return {record};
  starts.push_back(load.size());
  TensileRecord blank = record;
  blank.machine_force = blank.machine_strength = blank.machine_modulus = kMissing;
  constexpr std::array kChannels{&TensileRecord::force, &TensileRecord::stress, &TensileRecord::strain,
                                 &TensileRecord::displacement, &TensileRecord::extension};
  for (const auto channel : kChannels) (blank.*channel).clear();
  std::vector<TensileRecord> pulls(starts.size() - 1, blank);
  for (std::size_t k = 0; k < pulls.size(); ++k) {
    for (const auto channel : kChannels) {
      if ((record.*channel).empty()) continue;
      const auto part = std::span(record.*channel).subspan(starts[k], starts[k + 1] - starts[k]);
      (pulls[k].*channel).assign(part.begin(), part.end());
    }
    pulls[k].findings.push_back(
        {{}, fmt::format("pull {} of {} in one run of readings", k + 1, pulls.size())});
  }
  return pulls;
}

TensileResult analyse_tensile(const TensileRecord& record, ModulusMethod method) {
  record.require_consistent();
  TensileResult result{.strain = record.strain, .stress = record.stress};
  const std::vector<double>& load = record.force.empty() ? record.stress : record.force;
  const auto peak = static_cast<std::size_t>(std::ranges::max_element(load) - load.begin());
  if (load[peak] <= -std::ranges::min(load)) {
    result.notes.emplace_back("the load is mostly negative or zero, so this is not a tensile test");
    return result;
  }
  result.max_force = record.force.empty() ? load[peak] * record.area : load[peak];
  if (std::abs(load[0]) > kReportedOffset * load[peak]) {
    result.notes.push_back(
        fmt::format("the first reading is {:.0f}% of the peak and was not subtracted; check the zero",
                    100 * load[0] / load[peak]));
  }
  if (result.stress.empty() && is_known(record.area)) result.stress = divided(record.force, record.area);
  if (result.stress.empty()) {
    result.notes.emplace_back("no section area, so no strength or modulus");
  } else {
    result.strength = result.stress[peak];
  }
  result.apparent = record.strain_is_crosshead;
  if (result.apparent && !record.extension.empty() && is_known(record.gauge_length)) {
    result.strain = divided(record.extension, record.gauge_length, record.extension[0]);
    result.apparent = false;
  } else if (result.apparent && !record.extension.empty()) {
    result.notes.emplace_back("the extensometer is not used, as it needs a gauge length");
  }
  if (result.strain.empty() && !record.displacement.empty() && is_known(record.grip_distance)) {
    result.strain = divided(record.displacement, record.grip_distance, record.displacement[0]);
  }
  if (result.strain.empty()) {
    result.notes.emplace_back("no strain, nor a displacement with a grip distance");
    return result;
  }
  if (!result.stress.empty()) fit_modulus(result, peak, method);
  const auto break_index = find_break(load, peak);
  if (!break_index)
    result.notes.emplace_back("the load has not dropped by the last reading, which is taken as the break");
  // An extensometer may spring back as the specimen breaks.
  result.strain_at_break =
      std::max(result.strain[break_index.value_or(load.size() - 1)], result.strain[peak]) - result.toe;
  return result;
}

}  // namespace beadwise
