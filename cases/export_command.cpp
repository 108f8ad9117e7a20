#include "cases/commands.hpp"
#include "cases/session.hpp"
#include "cases/summaries.hpp"
#include "envelope/solver_card.hpp"
#include "envelope/ssic.hpp"

namespace beadwise {
namespace {

Report run(const Arguments& arguments, Session& session) {
  const ExportJob job{session.card_for(arguments, "card")};
  ssic_tensor(job.card);
  const SolverFormat& format = arguments.pick("to", solver_formats());
  session.files.write(arguments.path("output"), format.write(job));
  return {
      "Exported " + card_heading(job.card) +
          paragraph("Material " + job.material_name() + " in " + std::string(job.units.description) + "."),
      Node::table({{"material", job.material_name()}, {"units", job.units.name}})};
}

}  // namespace

Command export_command() {
  return {"export",
          "Write a card as a material for an FEA solver",
          "Example:\n  beadwise export card.toml --to calculix -o material.inp",
          {card_parameter(),
           {.name = "to",
            .help = "the solver",
            .use = Parameter::Use::required,
            .choices = names_in(solver_formats())},
           output_parameter("file to write")},
          "export.inp",
          run};
}

}  // namespace beadwise
