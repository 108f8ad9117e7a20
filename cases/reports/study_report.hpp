#pragma once

#include "cases/reports/report.hpp"
#include "cases/workflows/study.hpp"
#include "io/output/output_files.hpp"
#include "viz/plot.hpp"

namespace beadwise {

/// Where the parts of a study's report go.
struct StudyOutput {
  OutputFiles& files;
  std::filesystem::path folder;
  Report report;

  void write(const std::string& name, std::string_view content) const { files.write(folder / name, content); }
  /// Writes the plot as "NAME_RESPONSE.svg".
  void draw(const std::string& name, Response response, const Plot& plot) const {
    write(name + "_" + std::string(describe(response).name) + ".svg", to_svg(plot));
  }
};

/// Adds the held-out scores, with parity and residual plots. `split` says in words what was held out.
void add_scores(const HeldOutScores& held_out, const CouponTable& table, const std::string& split,
                StudyOutput& output);
void add_learning_curves(const Study& study, StudyOutput& output);
/// Adds the screened table, correlations, effects, ANOVA and response surfaces.
void add_statistics(const Study& study, const CouponTable& table, StudyOutput& output);

}  // namespace beadwise
