#include <chrono>

#include "cases/commands/arguments/lab_inputs.hpp"
#include "cases/commands/arguments/path_inputs.hpp"
#include "cases/commands/arguments/process_inputs.hpp"
#include "cases/commands/commands.hpp"
#include "cases/workflows/monitor.hpp"
#include "ingest/lab/sensor_line.hpp"
#include "io/child_process.hpp"
#include "io/live_lines.hpp"

namespace beadwise {
namespace {

Monitor monitor_for(const Arguments& arguments, const Model& model) {
  const MonitorOptions options{arguments.quantity("zero"), arguments.quantity("longest_pause")};
  return arguments.has("gcode") ? monitor_of(model, toolpath_of(arguments, model), options)
                                : monitor_of(model, setting_of(arguments, model), options);
}

/// Feeds readings to the monitor, announces its alarms, and runs the user's command at each.
class Watch {
 public:
  Watch(const Arguments& arguments, Session& session)
      : arguments_(arguments),
        session_(session),
        monitor_(monitor_for(arguments, session.model_for(arguments, "model"))) {}

  void replay(const SensorLog& log) {
    samples_ = log.force.size();
    for (const Alarm& alarm : replay_log(monitor_, log)) raise(alarm);
    time_ = log.time_at(samples_ - 1);
  }

  void add(const Reading& reading) {
    ++samples_;
    time_ = reading.time;
    if (const auto alarm = monitor_.add(reading)) raise(*alarm);
  }

  void lose_sensor(std::string_view evidence) { raise({Fault::dead_sensor, evidence, kMissing, time_}); }

  Report finish(Node event) {
    if (const auto alarm = alarm_if_unwatched(monitor_, time_); alarm && alarms_ == 0) raise(*alarm);
    event.set("samples", samples_);
    event.set("alarms", alarms_);
    announce(event);
    return {"", Node(), alarms_ > 0 ? 1 : 0};
  }

 private:
  void announce(const Node& event) const {
    if (session_.announce) session_.announce(event);
  }

  void raise(const Alarm& alarm) {
    const std::string name(kFaultNames.at(static_cast<std::size_t>(alarm.fault)));
    const auto rounded = [](double value) { return std::round(100 * value) / 100; };
    announce(Node::table({{"event", name},
                          {"time_s", rounded(alarm.time)},
                          {"evidence", alarm.evidence},
                          {"force_N", rounded(alarm.force)},
                          {"force_band_N", Node::list(std::array{rounded(alarm.force_band.low),
                                                                 rounded(alarm.force_band.high)})},
                          {"filament_speed_mm_s", rounded(alarm.feed / kMillimetre)},
                          {"speed_factor", alarm.speed_factor}}));
    if (alarm.fault == Fault::none) return;
    ++alarms_;
    if (!arguments_.has("on_alarm")) return;
    // No text from the sensor stream reaches the shell: the event's name is one of `kFaultNames`.
    const int status =
        ChildProcess({"env", "BEADWISE_EVENT=" + name, "sh", "-c", arguments_["on_alarm"].text()}).wait();
    announce(Node::table({{"event", "command"}, {"time_s", rounded(alarm.time)}, {"status", status}}));
  }

  const Arguments& arguments_;
  Session& session_;
  Monitor monitor_;
  std::size_t samples_ = 0, alarms_ = 0;
  double time_ = 0;
};

Report replay(const Arguments& arguments, Watch& watch) {
  const SensorLog log = raw_log_of(arguments, "sensors");
  watch.replay(log);
  return watch.finish(Node::table({{"event", "end"}, {"findings", findings_node(log.findings)}}));
}

Report follow(const Arguments& arguments, Watch& watch) {
  using Clock = std::chrono::steady_clock;
  using enum LiveLines::Status;
  constexpr double kAssumedSampleRate = 5;  // Hz, for a stream without times. A chosen default.
  constexpr double kWaitOnceLost =
      60;  // Seconds between wake-ups; a line that arrives ends the wait at once.
  SensorLines parser(arguments["header"].text(),
                     arguments.has("sample_rate") ? arguments.quantity("sample_rate") : kAssumedSampleRate);
  LiveLines stream(arguments.path("sensors"), static_cast<unsigned>(arguments["baud"].count()));
  auto last_sample = Clock::now();
  const auto time_left = [&] {
    return arguments.quantity("silence") - std::chrono::duration<double>(Clock::now() - last_sample).count();
  };
  bool lost = false;
  bool has_sample = false;
  std::string text;
  for (LiveLines::Status status = line; status == line || status == silent;) {
    status = stream.next(text, lost ? kWaitOnceLost : time_left());
    if (const auto reading = status == line ? parser.read(text) : std::nullopt) {
      watch.add(*reading);
      last_sample = Clock::now();
      lost = false;
      has_sample = true;
    } else if (status == disconnected) {
      watch.lose_sensor("the device is disconnected");
    } else if (!lost && (time_left() <= 0 || (status == ended && !has_sample))) {
      watch.lose_sensor(parser.garbage() > 0 && !has_sample ? "no line is a sample; check --header and --baud"
                                                            : "no sample arrives");
      lost = true;
    }
  }
  return watch.finish(Node::table({{"event", "end"}, {"garbage_lines", parser.garbage()}}));
}

Report run(const Arguments& arguments, Session& session) {
  Watch watch(arguments, session);
  std::error_code ignored;
  return std::filesystem::is_regular_file(arguments.path("sensors"), ignored) ? replay(arguments, watch)
                                                                              : follow(arguments, watch);
}

}  // namespace

Command monitor_command() {
  using enum Parameter::Kind;
  std::vector<Parameter> parameters =
      std::vector<Parameter>{
          model_parameter(),
          {"sensors", input, "a log, a pipe, a serial device, or - for standard input",
           Parameter::Use::operand},
          {"gcode", input, "the G-code file that is being printed, in place of one setting"},
          {"on_alarm", text, "a shell command to run at each alarm, such as one that pauses the printer"},
          {.name = "header",
           .help = "the column names of a stream that sends no header",
           .default_value = "force [N],filament_speed [mm/s]"},
          {.name = "baud",
           .kind = count,
           .help = "the baud rate of a serial device",
           .default_value = "115200",
           .possible = {1, 1e7}},
          sample_rate_parameter(),
          zero_parameter(),
          Parameter::quantity("silence", Dimension::time, {0.1, 1e5},
                              "the time without a sample after which a stream's sensor counts as dead",
                              "10 s"),
          Parameter::quantity("longest_pause", Dimension::time, {1, 1e6},
                              "the time without force and speed after which the filament counts as run out",
                              "30 s")} +
      path_parameters() + table_parameters();
  for (const Parameter& parameter : setting_parameters()) {
    if (parameter.name != "speed_ratio" &&
        std::ranges::count(parameters, parameter.name, &Parameter::name) == 0)
      parameters.push_back(parameter);
  }
  return {"monitor",
          "Watch a print's force and filament speed for faults",
          "It prints a line of JSON for each event: clog, friction, slip, run_out, dead_sensor, cleared\n"
          "and end. An event's speed_factor is the suggested correction of the speed. Nothing is sent\n"
          "to the printer. The exit status is 1 after an alarm.\n\n"
          "Example:\n"
          "  beadwise monitor model.json /dev/ttyUSB0 --gcode part.gcode --on-alarm ./pause.sh",
          parameters,
          "",
          run};
}

}  // namespace beadwise
