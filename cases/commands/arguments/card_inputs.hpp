#pragma once

#include <vector>

#include "cases/commands/arguments/shared_inputs.hpp"
#include "cases/workflows/toolpath.hpp"
#include "envelope/predicted_card.hpp"

namespace beadwise {

/// The parameters that say how a model's predictions become a card: its basis, and measured values.
std::vector<Parameter> card_source_parameters();
/// `model` names the parameter that gives the model.
CardSource card_source_of(const Arguments& arguments, std::string_view model, Session& session);
Parameter basis_parameter();
Basis basis_of(const Arguments& arguments);
/// The basis and the criterion that the arguments choose.
StrengthOptions strength_options(const Arguments& arguments);
/// The card with the values of the parameter "measured" set in it.
Card with_measured(Card card, const Arguments& arguments);

}  // namespace beadwise
