#pragma once

#include "envelope/criteria.hpp"
#include "envelope/predicted_card.hpp"

namespace beadwise {

/// A failure envelope. `envelope_surface` and `envelope_section` cut through its criteria.
struct Envelope {
  std::shared_ptr<const Criterion> criterion;  ///< Its card is complete, and names the criterion.
  std::shared_ptr<const Criterion>
      mean;  ///< Of the mean strengths, if `criterion` holds allowables and they are known.

  [[nodiscard]] const Card& card() const { return criterion->card(); }
};

/// What is left empty stays as the card has it.
struct EnvelopeOptions {
  std::string name;
  std::optional<Recipe> recipe;
  const CriterionKind* criterion = nullptr;
};

/// The envelope of solid material that is printed at one setting.
Envelope predict_envelope(const CardSource& source, const Setting& setting, Basis basis = Basis::b,
                          const EnvelopeOptions& options = {});

/// The envelope of a card. The values of `measured` take the place of its own. With such values or with a
/// recipe, what the card had assumed is assumed afresh. Refuses measured strengths, which are means, for a
/// card of allowables.
Envelope card_envelope(Card card, const Card& measured = {}, const EnvelopeOptions& options = {});

}  // namespace beadwise
