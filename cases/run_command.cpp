#include "cases/commands.hpp"
#include "cases/deck.hpp"
#include "cases/session.hpp"

namespace beadwise {
namespace {

Report run(const Arguments& arguments, Session& session) {
  const Deck deck = read_deck(arguments.path("deck"), arguments.path("output"),
                              arguments.has("set") ? arguments["set"] : Node::table());
  session.name = deck.name;
  session.in_deck = true;
  Report report;
  for (const DeckStep& step : deck.steps) {
    Report own = session.run(*step.command, step.arguments);
    report.text += (report.text.empty() ? "" : "\n") + own.text;
    report.json.set(step.command->step_name(), std::move(own.json));
    report.exit_status = std::max(report.exit_status, own.exit_status);
  }
  return report;
}

}  // namespace

Command run_command() {
  return {"run",
          "Run the steps of an input deck",
          "Each table of the deck is a step with the name and options of a command; write --layer-height as\n"
          "layer_height. A step uses the model or card that an earlier one made. Nothing is written unless "
          "all succeed.\n\n"
          "Example:\n  beadwise run deck.toml --set fit.coupons=coupons.csv -o results",
          {{"deck", Parameter::Kind::input, "input deck (.toml)", Parameter::Use::operand},
           output_parameter("folder for the results"),
           {"set", Parameter::Kind::map, "a value in place of the deck's, with its key as STEP.KEY"}},
          "",
          run};
}

}  // namespace beadwise
