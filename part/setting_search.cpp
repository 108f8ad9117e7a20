#include "part/setting_search.hpp"

#include <algorithm>
#include <map>
#include <mutex>

#include "core/parallel.hpp"
#include "envelope/check/field_check.hpp"
#include "materials/assumptions.hpp"
#include "solver/calibration/feed_limit.hpp"

namespace beadwise {
namespace {

constexpr long kFirstSteps = 32;
constexpr int kReach = 2;
constexpr int kNarrowings = 9;
constexpr std::size_t kMostStarts = 40;
constexpr std::size_t kFewStarts = 4;
constexpr std::size_t kMostShown = 40;

/// A nozzle's index, a layer height in µm, and a speed in 10 µm/s.
using Point = std::array<long, 3>;

class Search {
 public:
  explicit Search(const SearchProblem& problem) : problem_(problem), model_(problem.source.model) {
    const auto range = [&](const char* name, double given, double unit) {
      const Range own = is_known(given) ? Range{given, given} : model_.range.tested(name);
      return std::array{std::lround(own.low / unit), std::lround(own.high / unit)};
    };
    ends_ = {range("layer_height", problem.common.layer_height, 1e-6),
             range("speed", problem.common.speed, 1e-5)};
    for (const double nozzle : problem.nozzles) {
      Setting setting = problem.common;
      setting.nozzle = nozzle;
      setting.layer_height = nozzle / 2;
      setting.speed = 1e-5 * static_cast<double>(ends_[1][0]);
      const auto [solid, fault] = model_.complete_solid(setting);
      if (!fault.empty())
        throw InputError(
            {}, fault,
            "Check the setting; " + parameter("factors", "NAME=VALUE") + " gives a further factor");
      feed_limits_.push_back(std::ranges::min(
          feed_limits(model_.physics, nozzle, model_.operate(solid).setting.temperature, kUsualFreeLength)));
    }
    constexpr std::size_t kFew = 32;
    for (std::size_t i = 0; i < problem.stresses.size(); i += 1 + problem.stresses.size() / kFew)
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
  [[nodiscard]] std::unique_ptr<Criterion> criterion_at(const Setting& setting) const {
    return problem_.criterion->make(with_assumptions(problem_.source.card(setting, problem_.basis)));
  }

  [[nodiscard]] std::vector<Matrix6d> layers_at(const Card& card, double turn) const {
    if (!problem_.build) return {};
    std::vector<double> angles = problem_.pattern;
    for (double& angle : angles) angle += turn;
    return layer_maps(card, *problem_.build, angles);
  }

  /// Empty for a setting that is not allowed.
  [[nodiscard]] std::optional<SettingChoice> evaluate(const Point& point) const {
    SettingChoice choice{problem_.common};
    Setting& setting = choice.setting;
    setting.nozzle = problem_.nozzles[static_cast<std::size_t>(point[0])];
    setting.layer_height = 1e-6 * static_cast<double>(point[1]);
    setting.speed = 1e-5 * static_cast<double>(point[2]);
    const auto [solid, problem] = model_.complete_solid(setting);
    if (setting.layer_height > kTallestLayer * setting.nozzle || !problem.empty()) return std::nullopt;
    setting = solid;
    const Operation operation = model_.operate(setting);
    if (operation.commanded_feed > feed_limits_[static_cast<std::size_t>(point[0])] ||
        model_.distance(operation) > 0)
      return std::nullopt;
    const Prediction force = model_.predict(Response::force, operation);
    choice.force = force.high;
    choice.time = 1 / (setting.layer_height * setting.width() * setting.speed * operation.pace);
    if (force.high > problem_.most_force) return std::nullopt;
    std::unique_ptr<Criterion> criterion;
    try {
      criterion = criterion_at(setting);
    } catch (const InputError& error) {
      const std::scoped_lock lock(mutex_);
      // The same one is kept whichever thread comes first.
      if (!refusal_ || std::string_view(error.what()) > refusal_->what()) refusal_ = error;
      return std::nullopt;
    }
    if (criterion->card().extrapolated) return std::nullopt;
    choice.worst.index = HUGE_VAL;
    const auto try_turn = [&](long degrees) {
      const double turn = static_cast<double>((degrees + 180) % 180) * kDegree;
      const Verdict worst = worst_of(*criterion, layers_at(criterion->card(), turn), critical_);
      if (worst.index < choice.worst.index * (1 - 1e-9))
        std::tie(choice.worst, setting.angle) = std::pair(worst, turn);
    };
    for (long degrees = 0; degrees < (problem_.build ? 180 : 1); degrees += 3) try_turn(degrees);
    for (const long best = std::lround(setting.angle / kDegree); const long step : {-2, -1, 1, 2}) {
      if (problem_.build) try_turn(best + step);
    }
    return choice;
  }

  void try_all(std::vector<Point> points, bool reported = false) {
    std::erase_if(points, [&](const Point& point) { return !tried_.try_emplace(point).second; });
    StepCounter steps(reported ? problem_.progress : problem_.progress.unreported(), "Trying settings",
                      points.size());
    parallel_for(points.size(), [&](std::size_t i) {
      tried_.at(points[i]) = evaluate(points[i]);
      steps.advance();
    });
  }

  /// The grid of `reach` steps each way, where a step is `share` of the first grid's.
  void add_around(const Point& centre, int reach, double share, std::vector<Point>& points) const {
    const auto moved = [&](std::size_t k, int steps) {
      const auto [low, high] = ends_.at(k);
      return std::clamp(
          centre.at(k + 1) + std::lround(steps * share * static_cast<double>(high - low) / kFirstSteps), low,
          high);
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

  /// Moves each centre to the lowest cost by ever finer grids. Only the best few get the finest.
  template <class Cost>
  std::optional<SettingChoice> narrow(std::vector<Point> centres, const Cost& cost) {
    const auto lower = [&](const Point& a, const Point& b) { return cost_at(a, cost) < cost_at(b, cost); };
    for (int round = 0; round < kNarrowings; ++round) {
      std::ranges::stable_sort(centres, lower);
      centres.resize(std::min(centres.size(), round < 3 ? kMostStarts : kFewStarts));
      for (Point& centre : centres) {
        std::vector<Point> points{centre};
        add_around(centre, kReach, std::exp2(-round - 1), points);
        try_all(points);
        centre = std::ranges::min(points, lower);
      }
    }
    return centres.empty() ? std::nullopt : tried_.at(std::ranges::min(centres, lower));
  }

  /// The points so far that have the lowest cost within a step and a half of the first grid.
  template <class Cost>
  [[nodiscard]] std::vector<Point> local_minima(const Cost& cost) const {
    std::vector<std::pair<double, Point>> ranked;
    for (const auto& [point, choice] : tried_) {
      if (cost_at(point, cost) < HUGE_VAL) ranked.emplace_back(cost(*choice), point);
    }
    std::ranges::sort(ranked);
    std::vector<Point> minima;
    for (auto own = ranked.begin(); own != ranked.end(); ++own) {
      const auto is_near = [&](const auto& other) {
        const auto near_in = [&](std::size_t k) {
          return 2 * kFirstSteps * std::abs(other.second[k + 1] - own->second[k + 1]) <=
                 3 * (ends_.at(k)[1] - ends_.at(k)[0]);
        };
        return other.second[0] == own->second[0] && near_in(0) && near_in(1);
      };
      if (std::none_of(ranked.begin(), own, is_near)) minima.push_back(own->second);
    }
    return minima;
  }

  SearchResult search() {
    std::vector<Point> grid;
    for (long nozzle = 0; nozzle < std::ssize(problem_.nozzles); ++nozzle)
      add_around({nozzle, (ends_[0][0] + ends_[0][1]) / 2, (ends_[1][0] + ends_[1][1]) / 2},
                 kFirstSteps / 2 + 1, 1, grid);
    try_all(grid, true);
    const auto index = [](const SettingChoice& own) { return own.worst.index; };
    const auto strongest = narrow(local_minima(index), index);
    if (!strongest) {
      throw InputError(
          {}, "no setting lies within the calibrated range and the limits of force and feed",
          refusal_ ? Finding{refusal_->where(), refusal_->problem()}.text() + ". " + refusal_->remedy()
                   : "Free a setting, or allow more force");
    }
    const auto time = [&](const SettingChoice& own) {
      return own.worst.reserve() >= problem_.least_reserve ? own.time : HUGE_VAL;
    };
    return {*strongest, narrow(local_minima(time), time), front()};
  }

  [[nodiscard]] std::vector<SettingChoice> front() const {
    std::vector<const SettingChoice*> all;
    for (const auto& [point, choice] : tried_) {
      if (choice) all.push_back(&*choice);
    }
    std::ranges::stable_sort(all, {},
                             [](const SettingChoice* own) { return std::pair(own->time, own->worst.index); });
    const double best =
        std::ranges::min(all, {}, [](const SettingChoice* own) { return own->worst.index; })->worst.index;
    std::vector<SettingChoice> result;
    for (const SettingChoice* own : all) {
      const double last = result.empty() ? 0 : result.back().worst.reserve();
      if (own->worst.reserve() > last + 1 / (best * kMostShown) ||
          (own->worst.index == best && own->worst.reserve() > last))
        result.push_back(*own);
    }
    return result;
  }

  /// Adds the stress that governs each choice, if the search did not know it. Returns whether there was any.
  bool add_critical(const std::vector<SettingChoice>& choices) {
    constexpr std::size_t kBlock = 4096;
    const std::size_t before = critical_.size();
    const std::span<const Stress> all = problem_.stresses;
    for (const SettingChoice& choice : choices) {
      const auto criterion = criterion_at(choice.setting);
      // The first time, those of other turns too, which saves rounds.
      for (int degrees = 0; degrees < (problem_.build && &choice == &choices.back() && !seeded_ ? 180 : 1);
           degrees += 10) {
        const std::vector<Matrix6d> layers =
            layers_at(criterion->card(), choice.setting.angle + degrees * kDegree);
        const auto index_of = [&](std::span<const Stress> some) {
          return worst_of(*criterion, layers, some).index;
        };
        std::vector<double> indices((all.size() + kBlock - 1) / kBlock);
        parallel_chunks(all.size(), kBlock, [&](std::size_t begin, std::size_t end) {
          indices[begin / kBlock] = index_of(all.subspan(begin, end - begin));
        });
        const auto worst = std::ranges::max_element(indices);
        if (*worst <= index_of(critical_) * (1 + 1e-12)) continue;
        const auto block = all.subspan(static_cast<std::size_t>(worst - indices.begin()) * kBlock);
        critical_.push_back(
            std::ranges::max(block.first(std::min(kBlock, block.size())), {}, [&](const Stress& own) {
              return index_of({&own, 1});
            }));
      }
    }
    seeded_ = true;
    return critical_.size() > before;
  }

  const SearchProblem& problem_;
  const Model& model_;
  std::array<std::array<long, 2>, 2> ends_{};
  std::vector<double> feed_limits_;
  std::vector<Stress> critical_;
  bool seeded_ = false;

  std::map<Point, std::optional<SettingChoice>> tried_;
  mutable std::mutex mutex_;
  mutable std::optional<InputError> refusal_;  ///< Why some setting had no card.
};

}  // namespace

SearchResult search_settings(const SearchProblem& problem) { return Search(problem).run(); }

}  // namespace beadwise
