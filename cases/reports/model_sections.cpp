#include "cases/reports/model_sections.hpp"

#include <fmt/core.h>

#include "cases/workflows/study.hpp"
#include "core/numeric/statistics.hpp"
#include "viz/study_plots.hpp"

namespace beadwise {
namespace {

void add_audit(const FitRecord& record, Page& page) {
  constexpr std::size_t kMostListed = 40;
  page.heading("Data");
  page.paragraph(fmt::format("The model rests on {} of {} in {}: {} in {}. The audit has {}{}.",
                             record.coupons, count_of(record.rows, "row"), record.source,
                             count_of(record.settings, "setting"), count_of(record.prints, "print"),
                             count_of(record.findings.size(), "finding"),
                             record.findings.size() > kMostListed ? "; the model file lists all" : ""));
  Node rows = Node::list();
  for (const Finding& finding :
       std::span(record.findings).first(std::min(record.findings.size(), kMostListed)))
    rows.push(Node::table({{"line", finding.where.line > 0 ? Node(finding.where.line) : Node()},
                           {"finding", finding.message}}));
  page.table(rows);
}

void add_constants(const Model& model, Page& page) {
  page.heading("Calibration");
  page.paragraph(
      "A constant is marked predicted if the coupons determine it, "
      "and assumed if it rests mostly on its prior.");
  Node rows = Node::list();
  for (const ResponseInfo& response : kResponses) {
    for (std::size_t i = 0; model.predicts(response.value) && i < model.estimates[response.value].size();
         ++i) {
      const Constant& constant = model.physics.constants(response.value)[i];
      const Estimate& estimate = model.estimates[response.value][i];
      rows.push(
          Node::table({{"for", i == 0 ? response.name : ""},
                       {"constant", constant.name},
                       {"value", format_quantity(estimate.value, constant.dimension, 3)},
                       {"std. error",
                        format_number(estimate.standard_error / describe(constant.dimension).unit.scale, 2)},
                       {"source", estimate.determined ? "predicted" : "assumed"},
                       {"meaning", constant.meaning}}));
    }
  }
  page.table(rows);
}

void add_accuracy(const Model& model, const CouponTable& table, Page& page) {
  page.heading("Held-out accuracy");
  const HeldOutScores held_out = score_held_out(model, table);
  if (held_out.folds == 0) return page.paragraph("There is none, as the coupons have only one setting.");
  page.paragraph(
      fmt::format("Whole settings were held out in {}, and the default model was fitted again without them. "
                  "Errors are root mean squares.",
                  count_of(held_out.folds, "fold")));
  Node rows = Node::list();
  std::vector<Plot> plots;
  for (const ResponseScores& scored : held_out.responses) {
    const Response response = scored.response;
    const auto shown = [&](double value) {
      return round_down(customary(value, describe(response).dimension), 3);
    };
    const auto error = [&](std::size_t row) { return shown(scored.scores[row].rmse); };
    rows.push(Node::table({{"", response_title(response)},
                           {"model", error(kDefaultModelRow)},
                           {"physics alone", error(kPhysicsRow)},
                           {"a constant", error(kConstantRow)},
                           {"replicate scatter", shown(scored.replicate_scatter)},
                           {"within the 90% interval, %", std::round(100 * scored.coverage)}}));
    if (response != Response::modulus)
      plots.push_back(parity_plot(
          scored.data, held_out.validation.models[kDefaultModelRow].predicted[response], response, false));
  }
  page.table(rows);
  for (const Plot& plot : plots) page.plot(plot);
}

void add_shapley_values(const Model& model, const CouponTable& table, Page& page) {
  constexpr std::size_t kMostExplained = 24;  // Few, to keep the report quick to make.
  page.heading("What the settings do");
  const Explanations explanations = explain_coupons(model, table.coupons, kMostExplained);
  for (const Response response : {Response::force, Response::strength}) {
    if (explanations.of[response])
      page.plot(shapley_plot(*explanations.of[response], explanations.factors, response));
  }
}

}  // namespace

void add_model_sections(const Model& model, const CouponTable* coupons, Page& page) {
  add_audit(model.record, page);
  add_constants(model, page);
  if (coupons == nullptr)
    return page.paragraph("Held-out accuracy and Shapley values need the coupons, which a [fit] step reads.");
  add_accuracy(model, *coupons, page);
  add_shapley_values(model, *coupons, page);
}

}  // namespace beadwise
