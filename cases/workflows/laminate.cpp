#include "cases/workflows/laminate.hpp"

#include "envelope/check/field_check.hpp"
#include "envelope/criteria.hpp"
#include "materials/card_elasticity.hpp"

namespace beadwise {
namespace {

constexpr std::array<Choice<Stress>, 8> kUnitLoads{{{"tension_x", {1}},
                                                    {"compression_x", {-1}},
                                                    {"tension_y", {0, 1}},
                                                    {"compression_y", {0, -1}},
                                                    {"shear_xy_positive", {0, 0, 0, 1}},
                                                    {"shear_xy_negative", {0, 0, 0, -1}},
                                                    {"biaxial_tension", {1, 1}},
                                                    {"tension_z", {0, 0, 1}}}};

}  // namespace

LaminateAnalysis analyse_laminate(const Card& card, std::span<const double> raster) {
  // Shear coupling below this share of the compliance along x is rounding error.
  constexpr double kNegligibleCoupling = 1e-6;
  require_raster(raster);
  const auto criterion = criterion_of(card);
  const Laminate laminate = laminate_of(elasticity_of(criterion->card()), raster);
  const Matrix6d& compliance = laminate.compliance;
  LaminateAnalysis analysis{
      laminate, engineering_constants(compliance),
      std::abs(compliance(0, 3)) + std::abs(compliance(1, 3)) <= kNegligibleCoupling * compliance(0, 0)};
  for (const auto& [name, load] : kUnitLoads) {
    const PlyFailure failure = first_ply_failure(*criterion, laminate, load);
    analysis.strengths.push_back({name, raster[failure.ply], failure.verdict});
  }
  for (int degrees = 0; degrees <= 180; ++degrees) {
    const auto strength = [&](double sign) {
      return judge_layers(*criterion, laminate.layer_stress,
                          to_global({sign}, raster_axes(kGlobalAxes[2], degrees * kDegree)))
          .reserve();
    };
    analysis.tension.push_back(strength(1));
    analysis.compression.push_back(strength(-1));
  }
  return analysis;
}

}  // namespace beadwise
