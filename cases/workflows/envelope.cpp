#include "cases/workflows/envelope.hpp"

#include "materials/assumptions.hpp"

namespace beadwise {
namespace {

std::shared_ptr<const Criterion> criterion_with(Card card, const EnvelopeOptions& options) {
  if (!options.name.empty()) card.name = options.name;
  if (options.recipe) card.recipe = *options.recipe;
  card.criterion = (options.criterion != nullptr ? *options.criterion : criterion_kind_of(card)).name;
  return criterion_of(card);
}

}  // namespace

Envelope predict_envelope(const CardSource& source, const Setting& setting, Basis basis,
                          const EnvelopeOptions& options) {
  Envelope envelope{criterion_with(source.card(setting, basis), options)};
  if (basis != Basis::mean) envelope.mean = criterion_with(source.card(setting, Basis::mean), options);
  return envelope;
}

Envelope card_envelope(Card card, const Card& measured, const EnvelopeOptions& options) {
  const auto is_given = [&](const PropertyInfo& info) { return measured.has(info.property); };
  if (options.recipe || std::ranges::any_of(all_properties(), is_given)) {
    for (const Property strength : kStrengths) {
      const bool is_derived = strength != Property::Xt && strength != Property::Yt;
      if (is_derived && card.entry(strength).provenance == Provenance::assumed) card.unset(strength);
    }
  }
  for (const PropertyInfo& info : all_properties()) {
    if (!is_given(info)) continue;
    if (card.basis != Basis::mean && info.section == "strength")
      throw ParameterError("measured", "gives mean strengths, and this card holds allowables",
                           "Give them with the model, or write their allowables into the card");
    const CardValue& given = measured.entry(info.property);
    card.set(info.property, given.value, given.provenance, given.where);
  }
  return {criterion_with(std::move(card), options)};
}

}  // namespace beadwise
