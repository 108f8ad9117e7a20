#pragma once

#include "cases/commands/command.hpp"
#include "learn/model/response_regression.hpp"

/// The parameters of a search over regressors, and their typed values.
namespace beadwise {

Parameter seed_parameter();
std::vector<Parameter> search_parameters(std::string regressor_help, std::string default_regressor = {});
SearchOptions search_options(const Arguments& arguments);

}  // namespace beadwise
