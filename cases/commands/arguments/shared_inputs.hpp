#pragma once

#include "cases/commands/session.hpp"
#include "envelope/criteria.hpp"
#include "io/tables/column_table.hpp"

namespace beadwise {

// Parameters that several commands have.
Parameter output_parameter(std::string help);
/// An output folder; see `Parameter::holds_one_result`.
Parameter result_folder_parameter(std::string help, Parameter::Use use = Parameter::Use::required);
/// A file or a built-in material, which a deck may leave to an earlier step.
Parameter chained_parameter(std::string name, std::string help, std::vector<Product> accepts);
Parameter model_parameter();
/// The column map, decimal mark and sheet of `table_options`.
std::vector<Parameter> table_parameters();
Parameter criterion_parameter();
/// The criterion that the arguments choose, or else the card's.
const CriterionKind& criterion_kind(const Arguments& arguments, const Card& card);
TableOptions table_options(const Arguments& arguments, std::string_view column_map = "columns");

std::vector<Parameter> operator+(std::vector<Parameter> first, const std::vector<Parameter>& second);

}  // namespace beadwise
