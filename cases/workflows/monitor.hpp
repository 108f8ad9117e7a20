#pragma once

#include "learn/monitor/monitor.hpp"
#include "part/toolpath/toolpath.hpp"

namespace beadwise {

struct MonitorOptions {
  double zero = kMissing;  ///< The reading at no force; if missing, the one before the filament first moves.
  double longest_pause = 30;  ///< Seconds without force and speed before that counts as a run-out.
};

/// A monitor of a print at one setting, or of one that follows a toolpath. Give it each reading as it
/// arrives.
Monitor monitor_of(const Model& model, const Setting& setting, const MonitorOptions& options = {});
Monitor monitor_of(const Model& model, const Toolpath& path, const MonitorOptions& options = {});

/// The alarms that a finished log would have raised, in order. Refuses a log without a filament speed.
std::vector<Alarm> replay_log(Monitor& monitor, const SensorLog& log);

}  // namespace beadwise
