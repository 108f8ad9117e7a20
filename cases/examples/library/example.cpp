// From a table of ABS coupons to the reserve factor of one stress: example COUPONS.csv
#include <iostream>

#include "envelope/criteria.hpp"
#include "envelope/predicted_card.hpp"
#include "learn/model_fit.hpp"
#include "materials/assumptions.hpp"

int main(int argc, char** argv) {
  using namespace beadwise;
  try {
    CouponTable coupons = read_coupons(argc > 1 ? argv[1] : "coupons.csv");
    const Model model = fit_model(coupons, *library_polymer("abs"), Printer());
    // Every value is in SI units.
    const Setting setting{.layer_height = 0.2e-3, .nozzle = 0.4e-3, .speed = 0.04};
    const Card card = with_assumptions(CardSource{model}.card(setting, Basis::b));
    const auto ssic = criterion_kinds().front().make(card);
    std::cout << "reserve factor " << ssic->judge({10e6, 5e6, 0, 2e6, 0, 0}).reserve() << "\n";
  } catch (const std::exception& error) {
    std::cerr << error.what() << "\n";
    return 1;
  }
}
