#pragma once

#include <vector>

#include "cases/command.hpp"
#include "ingest/setting.hpp"
#include "materials/polymer.hpp"
#include "solver/printer.hpp"

/// The parameters that describe a printing process, and their typed values.
namespace beadwise {

Parameter material_parameter();
Polymer polymer_of(const Arguments& arguments);

std::vector<Parameter> printer_parameters();
Printer printer_of(const Arguments& arguments);

std::vector<Parameter> setting_parameters();
/// Refuses arguments without a layer height, a nozzle and a speed.
Setting setting_of(const Arguments& arguments);

}  // namespace beadwise
