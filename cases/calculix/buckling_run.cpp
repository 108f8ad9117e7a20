#include "cases/calculix/buckling_run.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "cases/calculix/step_lines.hpp"
#include "ingest/fea/calculix_results.hpp"
#include "mechanics/recovery/locking.hpp"

namespace beadwise {
namespace {

using Procedure = LoadStep::Procedure;

/// The scale on the loads in the first run. It resolves factors from 0.1 to 100, which covers most parts at
/// their design load.
constexpr double kFirstScale = 0.01;

/// What the factors in a .dat file say of a deck's loads.
struct ReportedFactors {
  Buckling buckling;
  /// Factors on a perturbation load that acts on top of a different preload. They are not solved again.
  std::vector<Buckling::Case> on_top_of_preload;
  /// The steps that need a factor: the static ones, and buckling steps whose loads match no static step.
  std::vector<const LoadStep*> loads;
  bool is_trusted = true;  ///< False if ccx may have missed a lower factor.
};

/// Scales the factor of each *BUCKLE step to every static step whose loads are a multiple of its loads.
ReportedFactors reported_by(const FeModel& deck, const std::vector<double>& factors) {
  ReportedFactors reported;
  for (const LoadStep& step : deck.steps) {
    if (step.procedure == Procedure::statics) reported.loads.push_back(&step);
  }
  const LoadStep* preload = nullptr;
  auto factor = factors.begin();
  for (const LoadStep& step : deck.steps) {
    if (step.procedure == Procedure::statics) preload = &step;
    if (step.procedure != Procedure::buckling) continue;
    const bool is_preloaded = step.perturbation && preload != nullptr;
    const std::size_t before = reported.buckling.cases.size();
    for (const LoadStep& loaded : deck.steps) {
      const auto multiple = step.loads.multiple_of(loaded.loads);
      if (loaded.procedure == Procedure::statics && multiple && (!is_preloaded || &loaded == preload))
        reported.buckling.cases.push_back({loaded.name, *factor * *multiple + (is_preloaded ? 1 : 0)});
    }
    const bool stands_alone = reported.buckling.cases.size() == before;
    if (stands_alone) reported.buckling.cases.push_back({step.name, *factor});
    if (stands_alone && is_preloaded) reported.on_top_of_preload.push_back({step.name, *factor});
    if (stands_alone && !is_preloaded) reported.loads.push_back(&step);
    reported.is_trusted =
        reported.is_trusted && *factor >= BucklingRun::kLeastTrusted && !step.unhandled_load &&
        (!is_preloaded ||
         (!stands_alone && reported.buckling.cases.back().factor >= BucklingRun::kLeastTrusted));
    ++factor;
  }
  return reported;
}

Buckling solved_again(const FeModel& deck, const ReportedFactors& reported, std::vector<Finding>& findings,
                      const Progress& progress) {
  std::string model;
  ModelLines lines(true);
  read_deck_lines(deck.name, [&](const DeckLine& line) {
    if (lines.keeps(line)) model.append(line.text).push_back('\n');
  });
  Buckling buckling =
      BucklingRun(model, deck, reported.loads, findings).finish(BucklingRun::kLeastTrusted, progress);
  std::ranges::copy(reported.on_top_of_preload, std::back_inserter(buckling.cases));
  return buckling;
}

}  // namespace

BucklingRun::BucklingRun(const std::string& model, const FeModel& deck,
                         const std::vector<const LoadStep*>& steps, std::vector<Finding>& findings)
    : model_(model), deck_(deck) {
  for (const LoadStep* step : steps) {
    const std::string obstacle = why_no_buckling_step(deck, *step);
    if (obstacle.empty()) {
      pending_.emplace_back(step, kFirstScale);
    } else {
      findings.push_back(verdict_voiding_finding(
          step->where,
          fmt::format("the buckling of {} cannot be found, as it has {}", step->name, obstacle)));
    }
  }
  start();
}

void BucklingRun::start() {
  run_.reset();
  if (pending_.empty()) return;
  std::string text = model_;
  for (const auto& [step, scale] : pending_) text += buckling_step_lines(deck_, *step, scale);
  run_.emplace(text, deck_.name);
}

Buckling BucklingRun::finish(double of_interest, const Progress& progress) {
  // Up to this factor, the solver's tolerance leaves an error of at most about 10%.
  constexpr double kLargestResolved = 0.1 / kBucklingTolerance;
  // Chosen values, which trade runs of ccx against range. Loads whose factor is too low to trust are divided
  // by `kScaleStep`. Loads whose factor is too high to resolve are raised once, if the resolved range ends
  // below `kLeastHeadroom` times the factor of interest, so that it ends at `kNewHeadroom` times.
  constexpr double kScaleStep = 100, kLeastHeadroom = 3, kNewHeadroom = 10;
  constexpr int kMostRounds = 8;
  Buckling buckling{.overestimate = buckling_overestimate(deck_)};
  for (int round = 0; run_; ++round) {
    const std::vector<double> factors = read_buckling_factors(run_->finish(nullptr, progress));
    if (factors.size() != pending_.size() || round == kMostRounds)
      throw std::runtime_error("ccx did not find the buckling factor of every step");
    const auto solved = std::exchange(pending_, {});
    for (std::size_t i = 0; i < factors.size(); ++i) {
      const auto [step, scale] = solved[i];
      if (factors[i] < kLeastTrusted) {
        pending_.emplace_back(step, scale / kScaleStep);
      } else if (round == 0 && factors[i] > kLargestResolved &&
                 scale * kLargestResolved < kLeastHeadroom * of_interest) {
        pending_.emplace_back(step,
                              kNewHeadroom * std::min(of_interest, factors[i] * scale) / kLargestResolved);
      } else {
        buckling.cases.push_back({step->name, factors[i] * scale});
      }
    }
    start();
  }
  return buckling;
}

Buckling buckling_of_solved_deck(const FeModel& deck, const std::filesystem::path& results,
                                 std::vector<Finding>& findings, const Progress& progress) {
  const auto count =
      static_cast<std::size_t>(std::ranges::count(deck.steps, Procedure::buckling, &LoadStep::procedure));
  if (count == 0) return {};
  const std::filesystem::path dat =
      extension_of(results) == ".dat" ? results : std::filesystem::path(results).replace_extension(".dat");
  const std::vector<double> factors = read_buckling_factors(dat);
  if (factors.size() != count)
    refuse_cut_off({dat.string()},
                   fmt::format("they hold the factors of {} of {} buckling steps", factors.size(), count));
  const ReportedFactors reported = reported_by(deck, factors);
  const auto is_covered = [&](const LoadStep* step) { return reported.buckling.find(step->name) != nullptr; };
  const auto can_solve = [&](const LoadStep* step) { return why_no_buckling_step(deck, *step).empty(); };
  if (reported.is_trusted && std::ranges::all_of(reported.loads, is_covered) &&
      std::ranges::all_of(reported.loads, can_solve))
    return {.cases = reported.buckling.cases, .overestimate = buckling_overestimate(deck)};
  Buckling buckling;
  try {
    buckling = solved_again(deck, reported, findings, progress);
  } catch (const MissingSolver&) {
    findings.push_back(verdict_voiding_finding(
        {dat.string()},
        "buckling must be solved again and ccx is not installed; give each static step a *BUCKLE step with a "
        "thousandth of its loads and no PERTURBATION, as ccx passes over factors below 0.5"));
  }
  // A factor of 1 or less shows that the part fails, even if the true factor may be lower still.
  for (const Buckling::Case& checked : reported.buckling.cases) {
    if (checked.factor <= 1 && buckling.find(checked.name) == nullptr) buckling.cases.push_back(checked);
  }
  return buckling;
}

}  // namespace beadwise
