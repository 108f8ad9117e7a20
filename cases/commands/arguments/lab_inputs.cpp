#include "cases/commands/arguments/lab_inputs.hpp"

namespace beadwise {

std::vector<Parameter> tensile_parameters() {
  constexpr Range kSide{1e-6, 2};
  return {
      Parameter::choice("modulus", names_in(kModulusMethods),
                        "where the modulus is fitted: in ISO 527's strain window, or on the steepest part"),
      Parameter::quantity("width", Dimension::length, kSide,
                          "the width of the specimen's section, in place of the file's"),
      Parameter::quantity("thickness", Dimension::length, kSide, "the thickness of the specimen's section"),
      Parameter::quantity("area", Dimension::area, {1e-10, 1}, "the area of the section, such as 39mm2"),
      Parameter::quantity("grip_distance", Dimension::length, kSide,
                          "the distance between the grips, which turns crosshead travel into strain"),
      Parameter::quantity("gauge_length", Dimension::length, kSide,
                          "the gauge length of an extensometer that records a length"),
      {"column_units", Parameter::Kind::text,
       "the column units of a file without a header, in order, such as N,mm; a - skips a column"}};
}

TensileOptions tensile_options(const Arguments& arguments) {
  if (arguments.has("width") || arguments.has("thickness")) {
    if (arguments.has("area"))
      arguments["area"].refuse("is given with a width or thickness", "Keep one or the other");
    for (const char* side : {"width", "thickness"}) arguments.require(side, "a section needs both its sides");
  }
  return {arguments.pick("modulus", kModulusMethods).value,
          arguments.has("area") ? arguments.quantity("area")
                                : arguments.quantity("width") * arguments.quantity("thickness"),
          arguments.quantity("grip_distance"), arguments.quantity("gauge_length")};
}

std::vector<TensileRecord> read_specimens(const std::filesystem::path& path, const Arguments& arguments) {
  const TensileOptions options = tensile_options(arguments);
  return specimens_of(read_tensile_export(path, split(arguments.text("column_units"), ',')), options);
}

Parameter sample_rate_parameter() {
  return Parameter::quantity("sample_rate", Dimension::rate, {0.4, 1e6},
                             "the sample rate of a log without times, such as 10Hz");
}

Parameter zero_parameter() {
  return Parameter::quantity(
      "zero", Dimension::force, {-1e6, 1e6},
      "the sensor's reading at zero force; by default, that before the filament moves");
}

std::vector<Parameter> log_parameters() {
  return {
      sample_rate_parameter(),
      Parameter::quantity("commanded_speed", Dimension::speed, {1e-6, 0.5},
                          "the commanded filament speed, for a log without that column"),
      zero_parameter(),
      Parameter::quantity(
          "cutoff", Dimension::rate, {1e-3, 1e6},
          "the filter's cutoff frequency; by default a tenth of the sample rate, at most 2 Hz"),
      Parameter::quantity("pause", Dimension::time, {0.5, 1e5},
                          "the shortest stop that separates two coupons", "5 s"),
      Parameter::quantity("shortest", Dimension::time, {1, 1e6},
                          "the duration of the shortest coupon; a shorter run counts as a purge", "10 s")};
}

ReducedLog read_log(const std::filesystem::path& path, const TableOptions& table,
                    const Arguments& arguments) {
  ReducedLog reduced =
      reduce_log(read_sensor_log(path, table, arguments.quantity("sample_rate")),
                 {arguments.quantity("commanded_speed"), arguments.quantity("zero"),
                  arguments.quantity("cutoff"), arguments.quantity("pause"), arguments.quantity("shortest")});
  arguments.restate(reduced.log.findings);
  return reduced;
}

SensorLog raw_log_of(const Arguments& arguments, std::string_view name) {
  SensorLog log =
      read_sensor_log(arguments.path(name), table_options(arguments), arguments.quantity("sample_rate"));
  arguments.restate(log.findings);
  return log;
}

}  // namespace beadwise
