#include "envelope/criteria.hpp"

#include "envelope/classic_criteria.hpp"
#include "envelope/ssic.hpp"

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

}  // namespace beadwise
