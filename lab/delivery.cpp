#include "lab/delivery.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/numeric/signal.hpp"
#include "core/numeric/statistics.hpp"
#include "core/units.hpp"

namespace beadwise {
namespace {

// These thresholds are chosen values. Looser ones accept more logs, but risk matching the wrong layers.

/// Steady feeding lasts at least this many seconds, above this share of the 90th percentile of the feed.
constexpr double kSteadySeconds = 2;
constexpr double kSteadyFeedShare = 0.1;

/// The log's commanded length over the toolpath's. It may be higher by a purge that the G-code lacks.
constexpr Range kAcceptedLengthRatio{0.95, 1.15};
/// The log's duration over the toolpath's, which is only a rough estimate.
constexpr Range kAcceptedTimeRatio{0.8, 1.5};
/// A log that is matched by time and falls short of both of these shares may lack whole layers.
constexpr double kCompleteFilamentShare = 0.98;
constexpr double kCompleteTimeShare = 0.99;

/// The samples from the first to the last stretch of steady feeding.
std::pair<std::size_t, std::size_t> feeding_span(const SensorLog& log) {
  const std::size_t window =
      std::clamp<std::size_t>(static_cast<std::size_t>(kSteadySeconds * log.rate), 1, log.feed.size());
  const double threshold = kSteadyFeedShare * rough_quantile(log.feed, 0.9);
  std::size_t first = log.feed.size();
  std::size_t last = 0;
  for (std::size_t i = 0, run = 0; i < log.feed.size(); ++i) {
    run = log.feed[i] > threshold ? run + 1 : 0;
    if (run < window) continue;
    first = std::min(first, i + 1 - run);
    last = i + 1;
  }
  return {std::min(first, last), last};
}

}  // namespace

std::vector<double> delivered_by_layer(std::span<const Extrusion> beads, const SensorLog& log) {
  log.require_consistent();
  log.require_feed();
  const bool by_length = !log.commanded_feed.empty();
  std::vector<double> commanded(beads.back().layer + 1);
  // Progress through the print is measured in commanded length or in time, for the toolpath and the log
  // alike.
  std::vector<double> layer_ends(commanded.size());
  double total = 0;
  for (const Extrusion& bead : beads) {
    commanded[bead.layer] += bead.filament;
    total += bead.filament;
    layer_ends[bead.layer] = by_length ? total : bead.end - beads.front().start;
  }
  const auto [first, last] =
      by_length ? std::pair<std::size_t, std::size_t>(0, log.feed.size()) : feeding_span(log);
  const auto progress = [&](std::size_t i) { return (by_length ? log.commanded_feed[i] : 1) / log.rate; };
  double log_extent = 0;
  for (std::size_t i = first; i < last; ++i) log_extent += progress(i);
  if (!(by_length ? kAcceptedLengthRatio : kAcceptedTimeRatio).contains(log_extent / layer_ends.back())) {
    throw InputError({log.source},
                     fmt::format("the log covers {:.0f}% of the G-code's {}",
                                 100 * log_extent / layer_ends.back(), by_length ? "filament" : "time"),
                     "Give the whole log of this print and no more, and check " + parameter("sample_rate"));
  }
  std::vector<double> delivered(commanded.size());
  double reached = 0;
  for (std::size_t i = first, layer = 0; i < last; ++i) {
    while (layer + 1 < layer_ends.size() &&
           (reached + progress(i) / 2) / log_extent * layer_ends.back() > layer_ends[layer])
      ++layer;
    reached += progress(i);
    // When matching by length, a purge that the toolpath lacks lengthens both the commanded and the measured
    // feed, so the last factor scales it out.
    delivered[layer] += (std::abs(log.feed[i]) < kFastestFeed ? log.feed[i] : 0) / log.rate /
                        commanded[layer] * (by_length ? layer_ends.back() / log_extent : 1);
  }
  double fed = 0;
  for (std::size_t layer = 0; layer < delivered.size(); ++layer)
    fed += (delivered[layer] = std::fmax(delivered[layer], 0)) * commanded[layer];
  if (!by_length && fed < kCompleteFilamentShare * total &&
      log_extent < kCompleteTimeShare * layer_ends.back()) {
    throw InputError({log.source},
                     fmt::format("only {:.0f}% of the filament was fed, in {:.0f}% of the time: "
                                 "layers may be missing at the start or the end",
                                 100 * fed / total, 100 * log_extent / layer_ends.back()),
                     "Inspect the part. A log with the commanded speed tells which layers");
  }
  return delivered;
}

}  // namespace beadwise
