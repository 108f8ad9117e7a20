#include <fmt/core.h>

#include "envelope/solver_card.hpp"
#include "materials/elasticity.hpp"

namespace beadwise {

std::string calculix_card(const ExportJob& job) {
  using enum Property;
  elasticity_of(job.card);
  // CalculiX silently cuts a number at 20 characters, and needs G23 on a line of its own.
  std::string text =
      job.header("**", {"Give the section an *ORIENTATION, or axis 1 is the global x axis.",
                        "This card has no failure criterion: run beadwise check on the stresses."});
  text += fmt::format(
      "*MATERIAL,NAME={}\n*ELASTIC,TYPE=ENGINEERING CONSTANTS\n"
      "{:.9e},{:.9e},{:.9e},{:.9e},{:.9e},{:.9e},{:.9e},{:.9e}\n{:.9e}\n",
      job.material_name(), job[E1], job[E2], job[E3], job[nu12], job[nu13], job[nu23], job[G12], job[G13],
      job[G23]);
  if (job.card.has(density)) text += fmt::format("*DENSITY\n{:.9e}\n", job[density]);
  return text;
}

}  // namespace beadwise
