#include "materials/card_elasticity.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace beadwise {

Elasticity elasticity_of(const Card& card) {
  using enum Property;
  if (!card.has(E1)) {
    card.refuse(E1, "the card has no stiffness", R"(Add E1 under [elastic], like E1 = "2400 MPa")");
  }
  // A modulus below a tenth of the strength would mean an elastic strain of over 1000%: a mistaken unit.
  for (const auto& [modulus, strength] : {std::pair(E1, Xt), std::pair(E2, Yt)}) {
    if (!(card[modulus] < card[strength] / 10)) continue;
    card.refuse(modulus, fmt::format("{} is far below {}", card.text_of(modulus), card.text_of(strength)),
                "Check its unit, and write it with no thousands mark");
  }
  const Elasticity e{card[E1],   card[E2],  card[E3],  card[nu12], card[nu13],
                     card[nu23], card[G12], card[G13], card[G23]};
  const std::array products{std::pair(e.nu12 * e.nu21(), nu12), std::pair(e.nu13 * e.nu31(), nu13),
                            std::pair(e.nu23 * e.nu32(), nu23)};
  const auto [largest, culprit] = std::ranges::max(products);
  const double determinant =
      1 - products[0].first - products[1].first - products[2].first - 2 * e.nu21() * e.nu32() * e.nu13;
  if (largest >= 1 || determinant <= 1e-9) {
    card.refuse(culprit, fmt::format("with {} the stiffness is not positive definite", card.text_of(culprit)),
                "Check the Poisson ratios: nu_ij is -strain_j/strain_i under stress along i");
  }
  return e;
}

}  // namespace beadwise
