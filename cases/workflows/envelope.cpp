#include "cases/workflows/envelope.hpp"

#include "materials/assumptions.hpp"

namespace beadwise {
namespace {

std::shared_ptr<const Criterion> criterion_with(Card card, const EnvelopeOptions& options) {
  if (!options.name.empty()) card.name = options.name;
  if (options.recipe) {
    card = without_assumed_strengths(std::move(card));
    card.recipe = *options.recipe;
  }
  card.criterion = (options.criterion != nullptr ? *options.criterion : criterion_kind_of(card)).name;
  return criterion_of(card);
}

}  // namespace

Envelope predict_envelope(const CardSource& source, const Setting& setting, std::optional<Basis> basis,
                          const EnvelopeOptions& options) {
  Envelope envelope{criterion_with(source.card(setting, basis), options)};
  const Card& card = envelope.card();
  const bool holds_bounds =
      card.basis != Basis::mean || (!card.holds_estimates && !assumed_strengths(card).empty());
  if (holds_bounds && (source.model != nullptr || card.has_estimates()))
    envelope.mean = criterion_with(source.card(setting, Basis::mean), options);
  return envelope;
}

}  // namespace beadwise
