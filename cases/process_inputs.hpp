#pragma once

#include <vector>

#include "cases/command.hpp"
#include "ingest/coupon_table.hpp"
#include "solver/process_model.hpp"

/// The parameters that describe a printing process, and their typed values.
namespace beadwise {

Parameter material_parameter();
Polymer polymer_of(const Arguments& arguments);

std::vector<Parameter> printer_parameters();
Printer printer_of(const Arguments& arguments);

std::vector<Parameter> setting_parameters();
/// Refuses arguments without a layer height, a nozzle and a speed.
Setting setting_of(const Arguments& arguments);

/// The setting of a row. Refuses one that this polymer and printer cannot run.
Setting possible_setting(SettingTable& table, const RowBlock& block, std::size_t row,
                         const ProcessModel& physics, std::vector<Finding>& findings);

}  // namespace beadwise
