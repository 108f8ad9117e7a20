#include "cases/workflows/monitor.hpp"

namespace beadwise {

Monitor monitor_of(const Model& model, const Setting& setting, const MonitorOptions& options) {
  require_possible(setting);
  // The force at a filament speed does not depend on how much of the part is filled.
  Setting extruded = setting;
  extruded.infill = kMissing;
  const CompletedSetting completed = model.complete_solid(extruded);
  if (!completed.problem.empty()) throw InputError({}, completed.problem, "Check the setting and its units");
  return {{model, completed.setting}, options.zero, options.longest_pause};
}

Monitor monitor_of(const Model& model, const Toolpath& path, const MonitorOptions& options) {
  return {
      {model, path.classes.at(path.main_class()).setting, path.beads}, options.zero, options.longest_pause};
}

std::vector<Alarm> replay_log(Monitor& monitor, const SensorLog& log) {
  log.require_consistent();
  log.require_feed();
  std::vector<Alarm> alarms;
  for (std::size_t i = 0; i < log.force.size(); ++i) {
    const double commanded = log.commanded_feed.empty() ? kMissing : log.commanded_feed[i];
    if (const auto alarm = monitor.add({log.time_at(i), log.force[i], log.feed[i], commanded}))
      alarms.push_back(*alarm);
  }
  if (const auto alarm = alarm_if_unwatched(monitor, log.time_at(log.force.size() - 1));
      alarm && alarms.empty())
    alarms.push_back(*alarm);
  return alarms;
}

std::optional<Alarm> alarm_if_unwatched(const Monitor& monitor, double time) {
  if (monitor.has_started()) return std::nullopt;
  return Alarm{Fault::dead_sensor, "the filament never moved, so nothing was watched", kMissing, time};
}

}  // namespace beadwise
