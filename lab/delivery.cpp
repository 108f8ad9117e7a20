#include "lab/delivery.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/numeric/signal.hpp"
#include "core/numeric/statistics.hpp"
#include "core/units.hpp"

namespace beadwise {
namespace {

/// The samples from the first to the last stretch of steady feeding.
std::pair<std::size_t, std::size_t> feeding_span(const SensorLog& log) {
  const std::size_t window =
      std::clamp<std::size_t>(static_cast<std::size_t>(2 * log.rate), 1, log.feed.size());
  const double least = 0.1 * rough_quantile(log.feed, 0.9);
  std::size_t first = log.feed.size();
  std::size_t last = 0;
  for (std::size_t i = 0, run = 0; i < log.feed.size(); ++i) {
    run = log.feed[i] > least ? run + 1 : 0;
    if (run < window) continue;
    first = std::min(first, i + 1 - run);
    last = i + 1;
  }
  return {std::min(first, last), last};
}

}  // namespace

std::vector<double> delivered_by_layer(std::span<const Extrusion> beads, const SensorLog& log) {
  log.require_whole();
  log.require_feed();
  const bool by_length = !log.commanded_feed.empty();
  std::vector<double> commanded(beads.back().layer + 1);
  std::vector<double> ends(commanded.size());
  double total = 0;
  for (const Extrusion& bead : beads) {
    commanded[bead.layer] += bead.filament;
    total += bead.filament;
    ends[bead.layer] = by_length ? total : bead.end - beads.front().start;
  }
  const auto [first, last] =
      by_length ? std::pair<std::size_t, std::size_t>(0, log.feed.size()) : feeding_span(log);
  const auto progress = [&](std::size_t i) { return (by_length ? log.commanded_feed[i] : 1) / log.rate; };
  double span = 0;
  for (std::size_t i = first; i < last; ++i) span += progress(i);
  if (!(by_length ? Range{0.95, 1.15} : Range{0.8, 1.5}).contains(span / ends.back())) {
    throw InputError({log.source},
                     fmt::format("the log covers {:.0f}% of the G-code's {}", 100 * span / ends.back(),
                                 by_length ? "filament" : "time"),
                     "Give the whole log of this print and no more, and check " + parameter("sample_rate"));
  }
  std::vector<double> delivered(commanded.size());
  double reached = 0;
  for (std::size_t i = first, layer = 0; i < last; ++i) {
    while (layer + 1 < ends.size() && (reached + progress(i) / 2) / span * ends.back() > ends[layer]) ++layer;
    reached += progress(i);
    // By length, a purge that the path does not hold is in both channels.
    delivered[layer] += (std::abs(log.feed[i]) < kFastestFeed ? log.feed[i] : 0) / log.rate /
                        commanded[layer] * (by_length ? ends.back() / span : 1);
  }
  double fed = 0;
  for (std::size_t layer = 0; layer < delivered.size(); ++layer)
    fed += (delivered[layer] = std::fmax(delivered[layer], 0)) * commanded[layer];
  if (!by_length && fed < 0.98 * total && span < 0.99 * ends.back()) {
    throw InputError({log.source},
                     fmt::format("only {:.0f}% of the filament was fed, in {:.0f}% of the time: layers may "
                                 "be missing at the start or the end",
                                 100 * fed / total, 100 * span / ends.back()),
                     "Inspect the part. A log with the commanded speed tells which layers");
  }
  return delivered;
}

}  // namespace beadwise
