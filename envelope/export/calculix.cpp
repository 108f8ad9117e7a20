#include <fmt/core.h>

#include "envelope/export/formats.hpp"

// CalculiX silently cuts a number at 20 characters, and takes at most eight on a line.
namespace beadwise {
namespace {

using enum Property;

std::string density_keyword(const ExportJob& job) {
  return job.card.has(density) ? fmt::format("*DENSITY\n{:.9e}\n", job[density]) : "";
}

}  // namespace

std::string elastic_keywords(const ExportJob& job) {
  elasticity_of(job.card);  // Refuses a stiffness that is missing or not positive definite.
  return fmt::format(
             "*MATERIAL,NAME={}\n*ELASTIC,TYPE=ENGINEERING CONSTANTS\n"
             "{:.9e},{:.9e},{:.9e},{:.9e},{:.9e},{:.9e},{:.9e},{:.9e}\n{:.9e}\n",
             job.material_name(), job[E1], job[E2], job[E3], job[nu12], job[nu13], job[nu23], job[G12],
             job[G13], job[G23]) +
         density_keyword(job);
}

Export calculix_card(const ExportJob& job) {
  return {job.header("**", {"Give the section an *ORIENTATION, or axis 1 is the global x axis.",
                            "This card has no failure criterion: run beadwise check on the stresses."}) +
          elastic_keywords(job)};
}

std::string laminate_card(const ExportJob& job, const Laminate& laminate, const std::string& description) {
  std::string text = job.header("**", {description, "Axis 1 of this material is raster 0."});
  text += fmt::format("*MATERIAL,NAME={}\n*ELASTIC,TYPE=ANISO\n", job.material_name());
  // The upper triangle by columns, with the shears in the order 12, 13, 23.
  constexpr std::array<int, 6> kOrder{0, 1, 2, 3, 5, 4};
  // Entries below this share of the first are rounding errors, and are written as zero.
  constexpr double kRounding = 1e-12;
  int written = 0;
  for (std::size_t j = 0; j < 6; ++j) {
    for (std::size_t i = 0; i <= j; ++i) {
      const double value = laminate.stiffness(kOrder.at(i), kOrder.at(j));
      ++written;
      text += fmt::format(
          "{:.8e}{}", std::abs(value) < kRounding * laminate.stiffness(0, 0) ? 0 : value / job.units.stress,
          written % 8 == 0 || written == 21 ? '\n' : ',');
    }
  }
  return text + density_keyword(job);
}

}  // namespace beadwise
