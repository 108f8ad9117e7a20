#pragma once

#include "cases/workflows/setting_sweep.hpp"
#include "learn/model/suggestion.hpp"

namespace beadwise {

/// A model of the physics at its priors, for the first plan of tests.
Model model_without_coupons(const Polymer& polymer, const Printer& printer = {});

struct SuggestOptions {
  std::size_t count = 8;
  /// The settings to choose from. If empty, all printable combinations of the levels.
  std::vector<Setting> candidates;
  /// These replace the default levels of the same names, which span the tested range.
  std::vector<Levels> levels;
};

struct TestPlan {
  std::vector<Setting> candidates;      ///< The complete settings, which the suggestions index.
  double uncertainty;                   ///< The uncertainty before any test; see `Suggestion`.
  std::vector<Suggestion> suggestions;  ///< In the order in which to print them.
};

/// Chooses the settings whose tests would most lower the uncertainty of the model over all candidates.
TestPlan suggest_tests(Model model, const SuggestOptions& options = {});

}  // namespace beadwise
