#include "materials/records/sensor_log.hpp"

namespace beadwise {

void SensorLog::require_feed() const {
  if (feed.empty())
    throw InputError({source}, "the log has no filament speed or length",
                     "Name its column with " + parameter("columns"));
}

void SensorLog::require_consistent() const {
  if (force.empty() || !(rate > 0) || !std::isfinite(rate))
    throw InputError({source}, "the log has no force or no sample rate", "Give both");
  for (const auto* channel : {&time, &feed, &commanded_feed, &slip, &temperature, &diameter, &ovality}) {
    if (!channel->empty() && channel->size() != force.size())
      throw InputError({source}, "the channels of the log differ in length",
                       "Give each a value for every sample, or none");
  }
}

}  // namespace beadwise
