#pragma once

#include <vector>

#include "cases/commands/arguments/shared_inputs.hpp"
#include "cases/workflows/fit.hpp"
#include "materials/tables/coupon_file.hpp"

namespace beadwise {

/// The parameters that describe a printing process, and their typed values.

Parameter material_parameter();
/// The polymer that the arguments name, or else one that an earlier step calibrated.
std::optional<Polymer> given_polymer(const Arguments& arguments, const Session& session);
/// As `given_polymer`, but refuses to go on without a polymer.
Polymer polymer_of(const Arguments& arguments, const Session& session);
std::vector<Parameter> printer_parameters();
Printer printer_of(const Arguments& arguments);

/// The parameters of a command that fits a table of coupons.
std::vector<Parameter> coupon_parameters();
/// Reads the coupons and fits them. The arguments add the polymer and the printer to `options`.
CouponFit fit_of(const Arguments& arguments, const Session& session, FitOptions options = {});

Parameter factors_parameter();
/// Sets the further factors that the arguments give. Refuses a factor that the model does not have.
void set_factors(const Arguments& arguments, const Model* model, Setting& setting);

std::vector<Parameter> setting_parameters();
/// Refuses arguments without a setting that the model needs.
Setting setting_of(const Arguments& arguments, const Model& model);

/// Refuses a table without a column that the model needs.
std::unique_ptr<SettingTable> open_settings(const std::filesystem::path& path, const Arguments& arguments,
                                            const Model& model);
/// The complete setting of a row. Refuses one that the model cannot predict.
Setting possible_setting(const SettingTable& table, const RowBlock& block, std::size_t row,
                         const Model& model, std::vector<Finding>& findings);

struct ListedSettings {
  std::vector<Setting> rows;
  std::vector<std::size_t> lines;  ///< The line of each row in its file.
};
/// Reads a table of complete settings. Refuses one with more than `most` rows.
ListedSettings read_settings(const std::filesystem::path& path, const Arguments& arguments,
                             const Model& model, std::size_t most, std::vector<Finding>& findings);

}  // namespace beadwise
