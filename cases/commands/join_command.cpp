#include <fmt/core.h>

#include "cases/commands/arguments/lab_inputs.hpp"
#include "cases/commands/commands.hpp"
#include "cases/reports/summaries.hpp"
#include "cases/workflows/lab_join.hpp"

namespace beadwise {
namespace {

Report run(const Arguments& arguments, Session& session) {
  if (!arguments.has("logs")) arguments.require("tests", "there are no logs either, so nothing to join");
  LabJoin join(arguments.path("settings"), table_options(arguments));
  TableOptions log_options = table_options(arguments, "log_columns");
  log_options.sheet.clear();
  for (const std::filesystem::path& path : arguments.paths("logs"))
    join.add_log(read_log(path, log_options, arguments));
  for (const std::filesystem::path& path : arguments.paths("tests")) {
    join.add_tests(path, read_specimens(path, arguments), tensile_options(arguments));
  }
  const LabJoin::Result result = join.finish(arguments.has("logs"), arguments.has("tests"));
  if (result.with_log + result.with_test == 0) {
    throw InputError({arguments["settings"].text()},
                     "no file matches a row; first " + result.unmatched.at(0).text(),
                     "Put the label of its print into each file's name");
  }
  PendingFile& file = session.files.open(arguments.path("output"));
  file.append(result.csv);
  session.coupons = file.temporary();
  session.coupons_name = arguments["output"].text();
  return {
      fmt::format("Joined {}: {} with a log, {} with a test\n{}{}", count_of(result.specimens, "specimen"),
                  result.with_log, result.with_test, file_findings_text(result.findings),
                  result.unmatched.empty() ? "" : "Not matched:\n" + file_findings_text(result.unmatched)),
      Node::table({{"specimens", result.specimens},
                   {"with_log", result.with_log},
                   {"with_test", result.with_test},
                   {"unmatched", findings_node(result.unmatched)},
                   {"findings", findings_node(result.findings)}})};
}

}  // namespace

Command join_command() {
  using enum Parameter::Kind;
  return {"join",
          "Join a sheet of print settings, sensor logs and tensile exports into a coupon table",
          "The sheet has a row for each print or specimen, with its label in a column named print or\n"
          "specimen. A file belongs to the label in its name, and a number at the end of the name is\n"
          "the specimen's number. Files and rows that match nothing are listed.\n\n"
          "Example:\n"
          "  beadwise join prints.xlsx --logs logs/ --tests tensile/ -o coupons.csv",
          std::vector<Parameter>{{"settings", input, "the sheet of prints or specimens, with their settings",
                                  Parameter::Use::operand},
                                 output_parameter("coupon table to write (.csv)"),
                                 {"logs", inputs, "a sensor log for each print"},
                                 {"tests", inputs, "exports of the tensile machine"},
                                 {.name = "log_columns",
                                  .kind = map,
                                  .help = "a column of the logs, in the form of --column",
                                  .option = "log_column"}} +
              table_parameters() + log_parameters() + tensile_parameters(),
          "coupons.csv",
          run,
          Product::coupons};
}

}  // namespace beadwise
