#include <fmt/core.h>

#include "cases/commands/commands.hpp"
#include "cases/reports/envelope_report.hpp"
#include "cases/reports/summaries.hpp"
#include "io/tables/records.hpp"
#include "materials/card_file.hpp"
#include "materials/evidence.hpp"
#include "materials/spool_library.hpp"

namespace beadwise {
namespace {

Node record_of(const Grade& grade) {
  const Card card = card_of_name(grade.name);
  const auto in_megapascals = [](double value) { return round_down(value / kMegapascal, 3); };
  Node record =
      Node::table({{"name", grade.name}, {"spools", grade.spools}, {"family_spools", grade.family_spools}});
  for (const Property strength : {Property::Xt, Property::Zt}) {
    const std::string name(describe(strength).name);
    record.set(name + "_MPa", in_megapascals(card.entry(strength).statistics.estimate));
    record.set(name + "_allowable", in_megapascals(card[strength]));
  }
  record.set("E1_MPa", in_megapascals(card[Property::E1]));
  return record;
}

Report list_grades() {
  Node records = Node::list();
  Report report{.json = Node::list()};
  for (const Grade& grade : spool_library().grades()) {
    Node record = record_of(grade);
    records.push(record);
    record.set("sources", Node::list(grade.sources));
    report.json.push(std::move(record));
  }
  report.text =
      "The library of polymers: best estimates, and provisional allowables\n\n" +
      records_text(records, records.items().size()) + "\n" +
      paragraph("It rests on " + describe_sources(spool_library().grade_of("")) +
                ". An entry with few spools borrows from the others, and has wider bounds. "
                "PA12 rests on the spools of all polyamides. `beadwise materials NAME` shows one entry.") +
      paragraph("Also built in, with a measured card and a calibrated model: " + join(library_card_names()) +
                ".");
  return report;
}

Report run(const Arguments& arguments, Session& /*session*/) {
  if (!arguments.has("name")) return list_grades();
  const std::string name = arguments.text("name");
  Report report =
      envelope_report(card_envelope(is_library_card(name) ? read_card(name) : card_of_name(name)));
  const Grade& grade = spool_library().grade_of(name);
  report.text += paragraph(
      "The density is assumed: " + format_quantity(grade.polymer.density, Dimension::density) + ".");
  report.json.set("spools", grade.spools);
  report.json.set("family_spools", grade.family_spools);
  report.json.set("sources", Node::list(grade.sources));
  return report;
}

}  // namespace

Command materials_command() {
  return {"materials",
          "List the library of polymers, or show one",
          "Each name stands wherever a command takes a material, in any letter case.\n\n"
          "Examples:\n"
          "  beadwise materials\n"
          "  beadwise materials petg-cf",
          {{"name", Parameter::Kind::text, "the polymer to show, such as PETG or PA6-CF20",
            Parameter::Use::optional_operand}},
          "",
          run};
}

}  // namespace beadwise
