#include "cases/lab_inputs.hpp"

#include <fmt/core.h>

namespace beadwise {

std::vector<Parameter> tensile_parameters() {
  constexpr Range kSide{1e-6, 2};
  return {
      Parameter::choice("modulus", names_in(kModulusMethods),
                        "ISO 527's window of strain, or the steepest part"),
      Parameter::quantity("width", Dimension::length, kSide, "of the section, in place of the file's"),
      Parameter::quantity("thickness", Dimension::length, kSide, "of the section"),
      Parameter::quantity("area", Dimension::area, {1e-10, 1}, "of the section, such as 39mm2"),
      Parameter::quantity("grip_distance", Dimension::length, kSide, "to turn crosshead travel into strain"),
      Parameter::quantity("gauge_length", Dimension::length, kSide,
                          "of an extensometer that records a length"),
      {"column_units", Parameter::Kind::text,
       "of a file without a header, in order, such as N,mm; - passes a column over"}};
}

void set_section(TensileRecord& record, double area) {
  if (is_known(area)) record.area = area;
  if (is_known(area) && !record.force.empty()) record.stress.clear();
}

std::vector<TensileRecord> read_specimens(const std::filesystem::path& path, const Arguments& arguments) {
  if (arguments.has("width") || arguments.has("thickness")) {
    if (arguments.has("area"))
      arguments["area"].refuse("is given with a width or thickness", "Keep one or the other");
    for (const char* side : {"width", "thickness"}) arguments.require(side, "a section needs both its sides");
  }
  std::vector<TensileRecord> pulls;
  for (TensileRecord& record : read_tensile_export(
           path, split(arguments.has("column_units") ? arguments["column_units"].text() : "", ',')))
    std::ranges::move(separate_pulls(std::move(record)), std::back_inserter(pulls));
  for (TensileRecord& record : pulls) {
    set_section(record, arguments.has("area")
                            ? arguments.quantity("area")
                            : arguments.quantity("width") * arguments.quantity("thickness"));
    record.gauge_length = arguments.quantity("gauge_length");
    if (arguments.has("grip_distance")) record.grip_distance = arguments.quantity("grip_distance");
  }
  return pulls;
}

TensileResult analyse_specimen(const TensileRecord& record, const Arguments& arguments) {
  TensileResult result = analyse_tensile(record, arguments.pick("modulus", kModulusMethods).value);
  for (const Finding& finding : record.findings)
    result.notes.push_back(finding.where.line > 0
                               ? fmt::format("line {}: {}", finding.where.line, finding.message)
                               : finding.message);
  return result;
}

Parameter sample_rate_parameter() {
  return Parameter::quantity("sample_rate", Dimension::rate, {0.4, 1e6},
                             "of a log without times, such as 10Hz");
}

Parameter zero_parameter() {
  return Parameter::quantity("zero", Dimension::force, {-1e6, 1e6},
                             "the reading at no force; without it, the one before the filament moves");
}

std::vector<Parameter> log_parameters() {
  return {sample_rate_parameter(),
          Parameter::quantity("commanded_speed", Dimension::speed, {1e-6, 0.5},
                              "of the filament, for a log without that column"),
          zero_parameter(),
          Parameter::quantity("cutoff", Dimension::rate, {1e-3, 1e6},
                              "of the filter; without it, a tenth of the sample rate, and 2 Hz at most"),
          Parameter::quantity("pause", Dimension::time, {0.5, 1e5},
                              "the shortest stop that parts two coupons", "5 s"),
          Parameter::quantity("shortest", Dimension::time, {1, 1e6},
                              "a shorter run is a purge, and no coupon", "10 s")};
}

ReducedLog read_log(const std::filesystem::path& path, const TableOptions& table,
                    const Arguments& arguments) {
  ReducedLog reduced{read_sensor_log(path, table, arguments.quantity("sample_rate"))};
  reduced.summary = reduce_log(reduced.log, {arguments.quantity("commanded_speed"),
                                             arguments.quantity("zero"), arguments.quantity("cutoff"),
                                             arguments.quantity("pause"), arguments.quantity("shortest")});
  return reduced;
}

}  // namespace beadwise
