#pragma once

#include "envelope/criteria.hpp"
#include "envelope/predicted_card.hpp"

namespace beadwise {

/// A failure envelope. `envelope_surface` and `envelope_section` cut through its criteria.
struct Envelope {
  std::shared_ptr<const Criterion> criterion;  ///< Its card is complete, and names the criterion.
  /// The envelope of the best estimates. Null if `criterion` holds just those, or if they are not known.
  std::shared_ptr<const Criterion> mean;

  [[nodiscard]] const Card& card() const { return criterion->card(); }
};

/// Overrides for the envelope's card. An empty member keeps the card's value.
struct EnvelopeOptions {
  std::string name;
  std::optional<Recipe> recipe;  ///< If it is given, the assumed strengths are derived again.
  const CriterionKind* criterion = nullptr;
};

/// The envelope of solid material that is printed at one setting. See `CardSource::card` for the basis.
Envelope predict_envelope(const CardSource& source, const Setting& setting = {},
                          std::optional<Basis> basis = {}, const EnvelopeOptions& options = {});

/// The envelope of a card, on its own basis.
inline Envelope card_envelope(Card card, const EnvelopeOptions& options = {}) {
  return predict_envelope(CardSource(std::move(card)), {}, {}, options);
}

}  // namespace beadwise
