#pragma once

#include "envelope/criteria.hpp"
#include "envelope/predicted_card.hpp"

namespace beadwise {

/// A failure envelope. `envelope_surface` and `envelope_section` cut through its criteria.
struct Envelope {
  std::shared_ptr<const Criterion> criterion;  ///< Its card is complete, and names the criterion.
  /// The envelope of the mean strengths. Null unless `criterion` holds allowables and the means are known.
  std::shared_ptr<const Criterion> mean;

  [[nodiscard]] const Card& card() const { return criterion->card(); }
};

/// Overrides for the envelope's card. An empty member keeps the card's value.
struct EnvelopeOptions {
  std::string name;
  std::optional<Recipe> recipe;
  const CriterionKind* criterion = nullptr;
};

/// The envelope of solid material that is printed at one setting.
Envelope predict_envelope(const CardSource& source, const Setting& setting, Basis basis = Basis::b,
                          const EnvelopeOptions& options = {});

/// The envelope of a card. The values in `measured` replace the card's. With such values or with a recipe,
/// the card's assumed strengths, other than Xt and Yt, are derived again. Refuses measured strengths, which
/// are means, for a card of allowables.
Envelope card_envelope(Card card, const Card& measured = {}, const EnvelopeOptions& options = {});

}  // namespace beadwise
