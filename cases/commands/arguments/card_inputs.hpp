#pragma once

#include <vector>

#include "cases/commands/arguments/shared_inputs.hpp"
#include "cases/workflows/toolpath.hpp"
#include "envelope/predicted_card.hpp"

namespace beadwise {

// A material is the name of a polymer, a card, a table of coupons or a model.

/// The operand that gives a material. A deck may leave it to an earlier step that makes one of `accepts`.
Parameter any_material_parameter(std::string name, std::vector<Product> accepts);
/// The parameters that say how a material becomes a card: its basis, its polymer, and measured values.
std::vector<Parameter> card_source_parameters();
/// The setting of the measured values, for a command that covers many settings.
Parameter measured_at_parameter();
/// The operand "card", and all that `card_of` reads: those parameters, and the print setting of a model.
Parameter card_parameter();
std::vector<Parameter> card_options();

/// Whether a material is a model. A built-in one that has both a card and a model, and a file of an unknown
/// extension, are the `preferred` product.
bool names_model(const std::filesystem::path& material, Product preferred);
/// The card of a material that is no model.
Card card_at(const std::filesystem::path& material, const Arguments& arguments);
/// Gives the source the values, and the setting of them, that the arguments say were measured.
void read_measured(const Arguments& arguments, CardSource& source);

/// The material that `parameter` names, or else that of an earlier step with the values that were measured
/// there.
CardSource card_source_of(const Arguments& arguments, std::string_view parameter, Session& session,
                          Product preferred = Product::model);

/// A material, and the setting at which a command uses it.
struct MaterialAtSetting {
  CardSource source;
  Setting setting;
};
/// For a command that works with one card. A built-in material gives its model only if a setting is given.
/// Refuses a setting for a material that is no model.
MaterialAtSetting material_at_setting(const Arguments& arguments, std::string_view parameter,
                                      Session& session, Product preferred);
/// The complete card of the operand "card".
Card card_of(const Arguments& arguments, Session& session);
/// The same, for the criterion that the arguments choose.
Card card_to_check(const Arguments& arguments, Session& session);

std::optional<Basis> basis_of(const Arguments& arguments);
/// The basis and the criterion that the arguments choose, or else the source's.
StrengthOptions strength_options(const Arguments& arguments, const CardSource& source);
/// The values of the parameters "measured" and "measured_card".
Card measured_values(const Arguments& arguments);
/// A modulus of the material, for checks of units.
double typical_modulus(const CardSource& source);

}  // namespace beadwise
