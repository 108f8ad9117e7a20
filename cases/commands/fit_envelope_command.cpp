
#include "cases/commands/arguments/card_inputs.hpp"
#include "cases/commands/commands.hpp"
#include "cases/commands/envelope_delivery.hpp"
#include "cases/reports/envelope_report.hpp"
#include "ingest/tables/failure_point_table.hpp"

namespace beadwise {
namespace {

Report run(const Arguments& arguments, Session& session) {
  const FailurePoints points = read_failure_points(arguments.path("points"), table_options(arguments));
  EnvelopeFitOptions options{measured_values(arguments), basis_of(arguments).value_or(Basis::b),
                             session.progress_if_slow()};
  options.known.name = arguments.has("name")   ? arguments["name"].text()
                       : !session.name.empty() ? session.name
                                               : arguments.path("points").stem().string();
  options.known.criterion = criterion_kind(arguments, options.known).name;
  const FittedEnvelope fitted = fit_failure_points(points, options);
  Report report = deliver_envelope(fitted.envelope, {}, points.stresses, arguments.path("output"), session);
  add_envelope_fit(fitted, points, report);
  session.files.write(arguments.path("output") / "criteria.csv", criterion_scores_csv(fitted.scores));
  return report;
}

}  // namespace

Command fit_envelope_command() {
  using enum Parameter::Kind;
  return {"fit-envelope",
          "Fit an envelope to measured failure points, and compare the criteria",
          "A row of the table gives the stresses at failure in material axes (s11, s22, s12, and s33,\n"
          "s23, s13 if any), or the angle and strength of an off-axis coupon, negative in compression.\n"
          "The output is that of `envelope`, with the points in the plots, and criteria.csv.\n\n"
          "Example:\n"
          "  beadwise fit-envelope points.csv --measured E1=2400MPa -o results",
          std::vector<Parameter>{
              {"points", input, "table with a row for each broken specimen", Parameter::Use::operand},
              result_folder_parameter("folder for the surfaces, plots and cards"),
              criterion_parameter(),
              {.name = "basis",
               .help = "the statistical basis of card.toml; B unless given",
               .choices = names_in(kBases)},
              {"measured", map, "a mean card value to hold fixed, such as Zt=12MPa or lambda2=0.1"},
              {"name", text, "the name of the material in the cards"}} +
              table_parameters(),
          "fitted",
          run,
          Product::card};
}

}  // namespace beadwise
