#include "envelope/criteria.hpp"

#include "envelope/criteria/classic_criteria.hpp"
#include "envelope/criteria/ssic.hpp"
#include "materials/assumptions.hpp"

namespace beadwise {
namespace {

template <auto Tensor>
std::unique_ptr<Criterion> of_tensor(const Card& card) {
  return std::make_unique<TensorCriterion>(card, Tensor(card));
}

constexpr std::array<CriterionKind, 7> kKinds{{
    {"ssic", Interactions::normal_and_shear, of_tensor<ssic_tensor>},
    {"goldenblat-kopnov", Interactions::normal, of_tensor<goldenblat_kopnov_tensor>},
    {"tsai-wu", Interactions::normal, of_tensor<goldenblat_kopnov_tensor>},
    {"tsai-hill", Interactions::none, tsai_hill},
    {"hoffman", Interactions::none, of_tensor<hoffman_tensor>},
    {"hashin", Interactions::none, hashin},
    {"max-stress", Interactions::none, maximum_stress},
}};

}  // namespace

std::span<const CriterionKind> criterion_kinds() { return kKinds; }

const CriterionKind& criterion_kind_of(const Card& card) {
  return choose(criterion_kinds(), card.criterion, "criterion", card.where);
}

std::unique_ptr<Criterion> criterion_of(const Card& card) {
  return criterion_kind_of(card).make(with_assumptions(card));
}

}  // namespace beadwise
