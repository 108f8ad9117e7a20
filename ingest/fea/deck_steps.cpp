#include "ingest/fea/deck_steps.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/text.hpp"
#include "ingest/fea/deck_loads.hpp"

namespace beadwise {
namespace {

using Procedure = LoadStep::Procedure;

constexpr std::size_t kMostSteps = 1000;  ///< A chosen limit, since each step stores all its loads.
constexpr std::string_view kRequests =
    "|CONTACTFILE|CONTACTOUTPUT|CONTACTPRINT|ELEMENTOUTPUT|ELFILE|ELPRINT|NODEFILE|NODEOUTPUT|NODEPRINT|"
    "OUTPUT|RESTART|SECTIONPRINT|";
constexpr std::string_view kTransients =
    "|VISCO|DYNAMIC|COUPLEDTEMPERATURE-DISPLACEMENT|UNCOUPLEDTEMPERATURE-DISPLACEMENT|";

/// Tracks which result files get the stresses. The first request of a step replaces those of earlier steps.
class StressRequests {
 public:
  void begin_step() { has_dat_request_ = has_frd_request_ = false; }

  void begin(const Keyword& keyword) {
    if (keyword.name == "ELPRINT" && !std::exchange(has_dat_request_, true)) writes_dat = false;
    if (keyword.is_among("|ELFILE|ELEMENTOUTPUT|") && !std::exchange(has_frd_request_, true))
      writes_frd = false;
  }

  /// ccx accepts S on *NODE FILE and *NODE OUTPUT too, and takes the frame from the last keyword that
  /// requests S.
  void read(const Keyword& keyword, const DeckFields& fields) {
    for (std::size_t field = 0; field < fields.size(); ++field) {
      if (Keyword::plain(fields[field]) != "S") continue;
      writes_dat = writes_dat || keyword.name == "ELPRINT";
      if (!keyword.is_among("|ELFILE|ELEMENTOUTPUT|NODEFILE|NODEOUTPUT|")) continue;
      writes_frd = true;
      frame = keyword["GLOBAL"] == "NO" ? Frame::material : Frame::global;
    }
  }

  bool writes_dat = false, writes_frd = false;
  Frame frame = Frame::global;

 private:
  bool has_dat_request_ = false, has_frd_request_ = false;
};

class StepReader {
 public:
  StepReader(const DeckText& lines, FeModel& deck)
      : deck_(deck), loads_(lines, deck, read_constraints(lines, deck)) {}

  void read(const DeckLine& line) {
    if (line.keyword != nullptr) return begin(line);
    fields_.split(line);
    if (keyword_.is_among(kLoadKeywords)) return loads_.read(fields_, changes());
    if (!step_) return;
    requests_.read(keyword_, fields_);
    if (keyword_.is_among(kTransients) || keyword_.is_among("|STATIC|HEATTRANSFER|"))
      period_ = fields_.number(1) > 0 ? fields_.number(1) : period_;
    if (kept_lines_ != nullptr) kept_lines_->append(line.text).push_back('\n');
  }

  void finish() const {
    if (step_) throw InputError(step_->where, "the step has no *END STEP", "Check that the deck is complete");
  }

 private:
  /// Where the loads being read belong: to the open load case, the open step, or the model before its steps.
  LoadChanges& changes() { return in_case_ ? cases_.back().second : step_ ? step_changes_ : state_; }

  void begin(const DeckLine& line) {
    keyword_ = *line.keyword;
    kept_lines_ = nullptr;
    if (keyword_.name == "STEP") return begin_step(line);
    if (keyword_.is_among(kLoadKeywords)) {
      const bool is_first = stated_keywords_.insert(keyword_.name).second;
      if (step_ && !is_first && keyword_["OP"] == "NEW" && !changes().renewed.contains(keyword_.name) &&
          !in_case_)
        line.refuse("CalculiX ignores OP=NEW on any but the first such keyword of a step",
                    "Put OP=NEW on the first such keyword");
      return loads_.begin(line, period_, changes());
    }
    if (!step_) return;
    if (keyword_.name == "ENDSTEP") return end_step();
    if (keyword_.is_among("|LOADCASE|ENDLOADCASE|")) {
      in_case_ = keyword_.name == "LOADCASE";
      if (in_case_) cases_.emplace_back(keyword_.as_typed("NAME"), LoadChanges());
      if (deck_.steps.size() + cases_.size() > kMostSteps) refuse_too_many(line);
      return;
    }
    if (keyword_.is_among(kRequests)) {
      requests_.begin(keyword_);
      if (keyword_.name != "ELPRINT") keep(keyword_, step_->requests);
    } else if (step_->controls.empty() || keyword_.is_among("|STATIC|BUCKLE|FREQUENCY|") ||
               keyword_.is_among(kTransients)) {
      begin_procedure();
    } else {
      keep(keyword_, step_->controls);
    }
    if (keyword_.name == "MODELCHANGE") deck_.removes_elements = true;
    if (keyword_.name == "MODELCHANGE" || keyword_.name.starts_with("CHANGE")) changes_model_ = true;
  }

  void keep(const Keyword& keyword, std::string& lines) {
    lines += keyword.text() + "\n";
    kept_lines_ = &lines;
  }

  [[noreturn]] static void refuse_too_many(const DeckLine& line) {
    line.refuse("the deck has over 1,000 steps and load cases", "Split it");
  }

  void begin_step(const DeckLine& line) {
    finish();
    if (deck_.steps.size() >= kMostSteps) refuse_too_many(line);
    const std::string name = one_line(keyword_.as_typed("NAME"));
    step_ = {name.empty() ? fmt::format("step {}", step_count_ + 1) : name, line.where()};
    ++step_count_;
    step_->perturbation = keyword_.has("PERTURBATION");
    Keyword heading = keyword_;
    heading.erase("PERTURBATION");
    heading.erase("NAME");
    step_->heading = heading.text();
    stated_keywords_.clear();
    requests_.begin_step();
    period_ = 1;
  }

  void begin_procedure() {
    if (keyword_.name == "STATIC") step_->procedure = Procedure::statics;
    if (keyword_.name == "BUCKLE") step_->procedure = Procedure::buckling;
    if (keyword_.is_among(kTransients)) step_->procedure = Procedure::transient;
    step_->resets_time = step_->resets_time || keyword_.has("TIMERESET") || keyword_.has("TOTALTIMEATSTART");
    adds_time_ = !keyword_.has("TIMERESET") && !keyword_.is_among("|BUCKLE|FREQUENCY|");
    if (keyword_.has("TOTALTIMEATSTART"))
      time_ = parse_machine_number(keyword_["TOTALTIMEATSTART"]).value_or(0);
    // Which solvers ccx has depends on its build, and they all give the same answer.
    Keyword plain = keyword_;
    for (const char* key : {"SOLVER", "TIMERESET", "TOTALTIMEATSTART"}) plain.erase(key);
    keep(plain, step_->controls);
  }

  void end_step() {
    LoadStep step = *std::exchange(step_, std::nullopt);
    step.period = period_;
    step.end_time = time_ += adds_time_ ? period_ : 0;
    step.writes_dat = requests_.writes_dat;
    step.writes_frd = requests_.writes_frd;
    step.changes_model = changes_model_;
    if (step.writes_frd) {
      deck_.frd_frame = std::exchange(has_frd_step_, true) && deck_.frd_frame != requests_.frame
                            ? std::nullopt
                            : std::optional(requests_.frame);
    }
    // Such a step inherits only the supports of earlier steps, and passes none of its loads on to later ones.
    const bool is_independent = step.perturbation || step.procedure == Procedure::buckling || !cases_.empty();
    if (is_independent && step.procedure == Procedure::statics && state_.loads_the_model())
      step_changes_.unhandled_load = {step.where, "a perturbation step after a step that loads the model"};
    if (cases_.empty()) cases_.emplace_back(step.name, LoadChanges());
    for (const auto& [name, case_changes] : cases_) {
      LoadChanges stated = step_changes_;
      stated.add(case_changes);
      LoadChanges whole = is_independent ? state_.supports_only() : state_;
      whole.apply_later_step(stated);
      const std::string wanted = name.empty() ? step.name : one_line(name);
      const bool is_taken = std::ranges::count(deck_.steps, wanted, &LoadStep::name) > 0;
      LoadStep& added = deck_.steps.emplace_back(step);
      added.name = is_taken ? fmt::format("{} ({})", wanted, deck_.steps.size()) : wanted;
      added.loads = whole.loads(deck_);
      added.unhandled_load = whole.unhandled_load;
      if (!is_independent) state_ = std::move(whole);
    }
    cases_.clear();
    step_changes_ = {};
    in_case_ = false;
  }

  FeModel& deck_;
  LoadReader loads_;
  StressRequests requests_;
  Keyword keyword_;
  DeckFields fields_;
  /// Where the current keyword's data lines are kept; null if they are not.
  std::string* kept_lines_ = nullptr;

  LoadChanges state_;  ///< The loads that hold after the last general (non-perturbation) step.
  double time_ = 0;
  std::size_t step_count_ = 0;
  bool changes_model_ = false, has_frd_step_ = false;

  std::optional<LoadStep> step_;
  LoadChanges step_changes_;
  std::vector<std::pair<std::string, LoadChanges>> cases_;
  std::set<std::string> stated_keywords_;
  double period_ = 1;
  bool adds_time_ = true, in_case_ = false;
};

/// Moves moments and prescribed rotations to where ccx expects them. Abaqus rotates a rigid body by degrees
/// of freedom 4 to 6 of its reference node, and ccx by 1 to 3 of its rotation node.
void move_to_rotation_nodes(const FeModel& deck, const Position& where, std::map<Freedom, double>& values) {
  for (const auto& [reference, rotation] : deck.constraints.rotation_nodes) {
    for (int freedom = 4; freedom <= 6; ++freedom) {
      auto entry = values.extract({reference, freedom});
      if (!entry) continue;
      if (deck.nodal_axes.contains(reference))
        throw InputError(where, "a rigid body is turned or held in the axes of a *TRANSFORM",
                         "Use a kinematic *COUPLING");
      values[{rotation, freedom - 3}] += entry.mapped();
    }
  }
}

}  // namespace

void read_steps(const DeckText& lines, FeModel& deck) {
  StepReader reader(lines, deck);
  lines.replay([&](const DeckLine& line) { reader.read(line); });
  reader.finish();
}

void keep_static_cases(FeModel& deck, std::vector<Finding>& findings) {
  std::vector<LoadStep> kept;
  double time = 0;
  for (LoadStep step : deck.steps) {
    const auto has_these_loads = [&](const LoadStep& other) {
      return other.procedure == Procedure::statics && step.loads.multiple_of(other.loads);
    };
    if (step.procedure == Procedure::buckling && std::ranges::any_of(deck.steps, has_these_loads)) continue;
    if (Keyword::plain(step.controls).starts_with("*FREQUENCY")) {
      findings.push_back({step.where, "the frequency step is left out"});
      continue;
    }
    if (step.procedure != Procedure::statics && step.procedure != Procedure::buckling)
      throw InputError(step.where, "the step is not static",
                       "Remove it; or solve the deck yourself, and use `beadwise check`");
    if (step.unhandled_load)
      throw InputError(
          step.unhandled_load->where, step.unhandled_load->message + " cannot be solved here",
          "Give each load as a plain *CLOAD, pressure, gravity, displacement or temperature in a general "
          "static step; or solve the deck yourself, and use `beadwise check`");
    if (step.procedure == Procedure::buckling) step.controls = "*STATIC\n";
    move_to_rotation_nodes(deck, step.where, step.loads.forces);
    move_to_rotation_nodes(deck, step.where, step.loads.displacements);
    step.procedure = Procedure::statics;
    step.perturbation = step.resets_time = false;
    step.end_time = time += step.period;
    step.writes_dat = true;
    kept.push_back(std::move(step));
  }
  deck.steps = std::move(kept);
}

}  // namespace beadwise
