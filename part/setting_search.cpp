#include "part/setting_search.hpp"

#include <algorithm>
#include <map>
#include <mutex>

#include "core/parallel.hpp"
#include "envelope/check/field_check.hpp"
#include "solver/calibration/feed_limit.hpp"

namespace beadwise {
namespace {

// These sizes are chosen. Larger ones take longer, and are less likely to miss the best setting.
/// The first grid has this many steps over the range of layer height, and over that of speed.
constexpr long kCoarseSteps = 32;
/// Each refinement halves the step, and tries this many steps to each side of a starting point.
constexpr int kRefinementReach = 2;
constexpr int kRefinements = 9;
/// The first refinements follow many starting points, and the later ones only the best few.
constexpr int kEarlyRefinements = 3;
constexpr std::size_t kEarlyStarts = 40;
constexpr std::size_t kLateStarts = 4;
/// Raster turns are tried at this spacing, and then at each whole degree around the best.
constexpr long kCoarseTurnDegrees = 3;
/// About this many stresses, evenly spaced in the list, start the set of critical ones.
constexpr std::size_t kInitialStresses = 32;
/// The spacing of the raster turns whose governing stresses join that set after the first search.
constexpr int kSeedTurnDegrees = 10;
/// Entries of the Pareto front differ by at least the best reserve factor over this number: 2.5% of it.
constexpr std::size_t kFrontSteps = 40;

/// A candidate: a nozzle's index, a layer height in `kHeightUnit`, and a speed in `kSpeedUnit`.
using Point = std::array<long, 3>;
constexpr double kHeightUnit = 1e-6;
constexpr double kSpeedUnit = 1e-5;

std::unique_ptr<Criterion> criterion_at(const SearchProblem& problem, const Setting& setting) {
  return problem.criterion->make(problem.source.card(setting, problem.basis));
}

std::vector<Matrix6d> layers_at(const SearchProblem& problem, const Card& card, double turn) {
  if (!problem.build_direction) return {};
  std::vector<double> angles = problem.raster;
  for (double& angle : angles) angle += turn;
  return layer_maps(card, *problem.build_direction, angles);
}

/// Gives the choice the raster turn that suits these stresses best, and its worst verdict.
void turn_raster(const SearchProblem& problem, const Criterion& criterion, std::span<const Stress> stresses,
                 SettingChoice& choice) {
  choice.worst.index = HUGE_VAL;
  const auto try_turn = [&](long degrees) {
    const double turn = static_cast<double>((degrees + 180) % 180) * kDegree;
    const Verdict worst = worst_verdict(criterion, layers_at(problem, criterion.card(), turn), stresses);
    if (worst.index < choice.worst.index * (1 - 1e-9))
      std::tie(choice.worst, choice.setting.angle) = std::pair(worst, turn);
  };
  for (long degrees = 0; degrees < (problem.build_direction ? 180 : 1); degrees += kCoarseTurnDegrees)
    try_turn(degrees);
  for (const long best = std::lround(choice.setting.angle / kDegree); const long step : {-2, -1, 1, 2}) {
    if (problem.build_direction) try_turn(best + step);
  }
}

class Search {
 public:
  explicit Search(const SearchProblem& problem) : problem_(problem), model_(*problem.source.model) {
    const auto range = [&](const char* name, double given, double unit) {
      const Range searched = is_known(given) ? Range{given, given} : model_.range.tested(name);
      return std::array{std::lround(searched.low / unit), std::lround(searched.high / unit)};
    };
    bounds_ = {range("layer_height", problem.common.layer_height, kHeightUnit),
               range("speed", problem.common.speed, kSpeedUnit)};
    for (const double nozzle : problem.nozzles) {
      Setting setting = problem.common;
      setting.nozzle = nozzle;
      setting.layer_height = nozzle / 2;
      setting.speed = kSpeedUnit * static_cast<double>(bounds_[1][0]);
      const auto [solid, fault] = model_.complete_solid(setting);
      if (!fault.empty())
        throw InputError(
            {}, fault,
            "Check the setting; " + parameter("factors", "NAME=VALUE") + " gives a further factor");
      feed_limits_.push_back(std::ranges::min(
          feed_limits(model_.physics, nozzle, model_.operate(solid).setting.temperature, kUsualFreeLength)));
    }

    for (std::size_t i = 0; i < problem.stresses.size(); i += 1 + problem.stresses.size() / kInitialStresses)
      critical_.push_back(problem.stresses[i]);
  }

  SearchResult run() {
    for (;;) {
      tried_.clear();
      SearchResult result = search();
      std::vector<SettingChoice> all = result.trade_off;
      all.push_back(result.strongest);
      if (result.quickest) all.push_back(*result.quickest);
      if (!add_critical(all)) return result;
    }
  }

 private:
  /// The setting at `point` with its best raster turn. Empty outside the calibrated range or a limit.
  [[nodiscard]] std::optional<SettingChoice> evaluate(const Point& point) const {
    SettingChoice choice{problem_.common};
    Setting& setting = choice.setting;
    setting.nozzle = problem_.nozzles[static_cast<std::size_t>(point[0])];
    setting.layer_height = kHeightUnit * static_cast<double>(point[1]);
    setting.speed = kSpeedUnit * static_cast<double>(point[2]);
    const auto [solid, problem] = model_.complete_solid(setting);
    if (setting.layer_height > kTallestLayer * setting.nozzle || !problem.empty()) return std::nullopt;
    setting = solid;
    const Operation operation = model_.operate(setting);
    if (operation.commanded_feed > feed_limits_[static_cast<std::size_t>(point[0])] ||
        model_.distance(operation) > 0)
      return std::nullopt;
    const Prediction force = model_.predict(Response::force, operation);
    choice.force = force.high;
    choice.time =
        1 / (setting.layer_height * setting.width() * setting.speed * operation.mean_speed_fraction);
    if (force.high > problem_.max_force) return std::nullopt;
    std::unique_ptr<Criterion> criterion;
    try {
      criterion = criterion_at(problem_, setting);
    } catch (const InputError& error) {
      const std::scoped_lock lock(mutex_);
      // The alphabetically last error is kept, so that the order of the threads does not matter.
      if (!refusal_ || std::string_view(error.what()) > refusal_->what()) refusal_ = error;
      return std::nullopt;
    }
    if (criterion->card().extrapolated) return std::nullopt;
    turn_raster(problem_, *criterion, critical_, choice);
    return choice;
  }

  /// Evaluates the points that have not been tried yet.
  void try_all(std::vector<Point> points, bool reported = false) {
    std::erase_if(points, [&](const Point& point) { return !tried_.try_emplace(point).second; });
    StepCounter steps(reported ? problem_.progress : problem_.progress.unreported(), "Trying settings",
                      points.size());
    parallel_for(points.size(), [&](std::size_t i) {
      tried_.at(points[i]) = evaluate(points[i]);
      steps.advance();
    });
  }

  /// Adds a grid of `reach` steps to each side of `centre`. Its step is `step_ratio` times the first grid's.
  void add_around(const Point& centre, int reach, double step_ratio, std::vector<Point>& points) const {
    const auto moved = [&](std::size_t k, int steps) {
      const auto [low, high] = bounds_.at(k);
      return std::clamp(
          centre.at(k + 1) + std::lround(steps * step_ratio * static_cast<double>(high - low) / kCoarseSteps),
          low, high);
    };
    for (int i = -reach; i <= reach; ++i) {
      for (int j = -reach; j <= reach; ++j) points.push_back({centre[0], moved(0, i), moved(1, j)});
    }
  }

  template <class Cost>
  [[nodiscard]] double cost_at(const Point& point, const Cost& cost) const {
    const auto found = tried_.find(point);
    return found != tried_.end() && found->second ? cost(*found->second) : HUGE_VAL;
  }

  /// Moves each centre towards the lowest cost on ever finer grids, and returns the best setting found.
  template <class Cost>
  std::optional<SettingChoice> refine(std::vector<Point> centres, const Cost& cost) {
    const auto lower = [&](const Point& a, const Point& b) { return cost_at(a, cost) < cost_at(b, cost); };
    for (int round = 0; round < kRefinements; ++round) {
      std::ranges::stable_sort(centres, lower);
      centres.resize(std::min(centres.size(), round < kEarlyRefinements ? kEarlyStarts : kLateStarts));
      for (Point& centre : centres) {
        std::vector<Point> points{centre};
        add_around(centre, kRefinementReach, std::exp2(-round - 1), points);
        try_all(points);
        centre = std::ranges::min(points, lower);
      }
    }
    return centres.empty() ? std::nullopt : tried_.at(std::ranges::min(centres, lower));
  }

  /// The tried points that have no better neighbour within one and a half steps of the first grid.
  template <class Cost>
  [[nodiscard]] std::vector<Point> local_minima(const Cost& cost) const {
    std::vector<std::pair<double, Point>> ranked;
    for (const auto& [point, choice] : tried_) {
      if (cost_at(point, cost) < HUGE_VAL) ranked.emplace_back(cost(*choice), point);
    }
    std::ranges::sort(ranked);
    std::vector<Point> minima;
    for (auto candidate = ranked.begin(); candidate != ranked.end(); ++candidate) {
      const auto is_near = [&](const auto& other) {
        const auto near_in = [&](std::size_t k) {
          return 2 * kCoarseSteps * std::abs(other.second[k + 1] - candidate->second[k + 1]) <=
                 3 * (bounds_.at(k)[1] - bounds_.at(k)[0]);
        };
        return other.second[0] == candidate->second[0] && near_in(0) && near_in(1);
      };
      if (std::none_of(ranked.begin(), candidate, is_near)) minima.push_back(candidate->second);
    }
    return minima;
  }

  SearchResult search() {
    std::vector<Point> grid;
    for (long nozzle = 0; nozzle < std::ssize(problem_.nozzles); ++nozzle)
      add_around({nozzle, (bounds_[0][0] + bounds_[0][1]) / 2, (bounds_[1][0] + bounds_[1][1]) / 2},
                 kCoarseSteps / 2 + 1, 1, grid);
    try_all(grid, true);
    const auto index = [](const SettingChoice& choice) { return choice.worst.index; };
    const auto strongest = refine(local_minima(index), index);
    if (!strongest) {
      throw InputError(
          {}, "no setting lies within the calibrated range and the limits of force and feed",
          refusal_ ? Finding{refusal_->where(), refusal_->problem()}.text() + ". " + refusal_->remedy()
                   : "Fix fewer of the settings, or allow more force");
    }
    const auto time = [&](const SettingChoice& choice) {
      return choice.worst.reserve() >= problem_.min_reserve ? choice.time : HUGE_VAL;
    };
    return {*strongest, refine(local_minima(time), time), pareto_front()};
  }

  /// The tried settings that no other beats in both time and strength, thinned out by `kFrontSteps`.
  [[nodiscard]] std::vector<SettingChoice> pareto_front() const {
    std::vector<const SettingChoice*> all;
    for (const auto& [point, choice] : tried_) {
      if (choice) all.push_back(&*choice);
    }
    std::ranges::stable_sort(
        all, {}, [](const SettingChoice* choice) { return std::pair(choice->time, choice->worst.index); });
    const double best = std::ranges::min(all, {}, [](const SettingChoice* choice) {
                          return choice->worst.index;
                        })->worst.index;
    std::vector<SettingChoice> result;
    for (const SettingChoice* choice : all) {
      const double last = result.empty() ? 0 : result.back().worst.reserve();
      if (choice->worst.reserve() > last + 1 / (best * kFrontSteps) ||
          (choice->worst.index == best && choice->worst.reserve() > last))
        result.push_back(*choice);
    }
    return result;
  }

  /// Adds the stress that governs each choice to the critical ones. Returns whether any was new.
  bool add_critical(const std::vector<SettingChoice>& choices) {
    constexpr std::size_t kBlock = 4096;
    const std::size_t before = critical_.size();
    const std::span<const Stress> all = problem_.stresses;
    for (const SettingChoice& choice : choices) {
      const auto criterion = criterion_at(problem_, choice.setting);
      // After the first search, the last choice is tried at other raster turns too, which saves repeats.
      for (int degrees = 0;
           degrees < (problem_.build_direction && &choice == &choices.back() && !seeded_ ? 180 : 1);
           degrees += kSeedTurnDegrees) {
        const std::vector<Matrix6d> layers =
            layers_at(problem_, criterion->card(), choice.setting.angle + degrees * kDegree);
        const auto index_of = [&](std::span<const Stress> some) {
          return worst_verdict(*criterion, layers, some).index;
        };
        std::vector<double> indices((all.size() + kBlock - 1) / kBlock);
        parallel_chunks(all.size(), kBlock, [&](std::size_t begin, std::size_t end) {
          indices[begin / kBlock] = index_of(all.subspan(begin, end - begin));
        });
        const auto worst = std::ranges::max_element(indices);
        if (*worst <= index_of(critical_) * (1 + 1e-12)) continue;
        const auto block = all.subspan(static_cast<std::size_t>(worst - indices.begin()) * kBlock);
        critical_.push_back(
            std::ranges::max(block.first(std::min(kBlock, block.size())), {}, [&](const Stress& stress) {
              return index_of({&stress, 1});
            }));
      }
    }
    seeded_ = true;
    return critical_.size() > before;
  }

  const SearchProblem& problem_;
  const Model& model_;
  std::array<std::array<long, 2>, 2> bounds_{};  ///< Of layer height and of speed, in the units of `Point`.
  std::vector<double> feed_limits_;              ///< The highest filament speed for each nozzle.
  std::vector<Stress> critical_;                 ///< The stresses against which candidates are rated.
  bool seeded_ = false;                          ///< Whether `add_critical` has run.

  std::map<Point, std::optional<SettingChoice>> tried_;
  mutable std::mutex mutex_;                   ///< Guards `refusal_`.
  mutable std::optional<InputError> refusal_;  ///< Why some setting had no card.
};

}  // namespace

SearchResult search_settings(const SearchProblem& problem) {
  if (problem.source.model != nullptr) return Search(problem).run();
  SettingChoice choice{problem.common};
  turn_raster(problem, *criterion_at(problem, problem.common), problem.stresses, choice);
  return {
      choice, choice.worst.reserve() >= problem.min_reserve ? std::optional(choice) : std::nullopt, {choice}};
}

}  // namespace beadwise
