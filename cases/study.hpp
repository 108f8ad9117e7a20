#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "cases/session.hpp"
#include "learn/validation.hpp"
#include "viz/plot.hpp"

namespace beadwise {

/// What the parts of a study share: the screened table, its model, and where results go.
struct Study {
  const CouponTable& table;
  const Model& model;
  Session& session;
  std::filesystem::path folder;
  std::vector<std::pair<Response, RegressionData>> responses;  ///< Those that were measured.
  Report report;

  void write(const std::string& name, std::string_view content) const {
    session.files.write(folder / name, content);
  }
  /// As "NAME_RESPONSE.svg".
  void draw(const std::string& name, Response response, const Plot& plot) const {
    write(name + "_" + std::string(describe(response).name) + ".svg", to_svg(plot));
  }
};

/// The table as used, correlations, effects, ANOVA and response surfaces.
void add_statistics(Study& study);

/// Held-out scores, with parity and residual plots.
void add_scores(Study& study, const Folds& folds, const std::string& split, const SearchOptions& search);
void add_learning_curves(Study& study, const SearchOptions& search);

}  // namespace beadwise
