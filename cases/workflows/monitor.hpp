#pragma once

#include "learn/monitor/monitor.hpp"
#include "part/toolpath/toolpath.hpp"

namespace beadwise {

struct MonitorOptions {
  /// The sensor's reading at zero force. If missing, it is the reading before the filament first moves.
  double zero = kMissing;
  double longest_pause = 30;  ///< A longer time without force and speed counts as a run-out of filament.
};

/// A monitor of a print at one setting, or of one that follows a toolpath. Give it each reading as it
/// arrives.
Monitor monitor_of(const Model& model, const Setting& setting, const MonitorOptions& options = {});
Monitor monitor_of(const Model& model, const Toolpath& path, const MonitorOptions& options = {});

/// The alarms that a finished log would have raised, in order. Refuses a log without a filament speed.
std::vector<Alarm> replay_log(Monitor& monitor, const SensorLog& log);

/// For the end of a stream, at this time: an alarm if the filament never moved, as silence would pass for a
/// sound print.
std::optional<Alarm> alarm_if_unwatched(const Monitor& monitor, double time);

}  // namespace beadwise
