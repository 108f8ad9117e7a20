#include "ingest/fea/calculix_results.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.hpp"

namespace beadwise {

namespace {

using Procedure = LoadStep::Procedure;

/// The relative tolerance on times. ccx prints them to seven digits.
constexpr double kTimeTolerance = 1e-5;

/// Refuses the results of a mechanism, such as a hinge or a contact that does not close. ccx solves one
/// without an error, and only its huge displacements show it.
void require_held(const LoadCase& load_case, const Position& where) {
  // A chosen threshold, far above any elastic displacement, so that a merely overloaded part is still judged.
  constexpr double kLargestDisplacementOverSize = 1000;
  double largest = 0;
  for (const Vector3& displacement : load_case.displacements)
    largest = std::fmax(largest, displacement.norm());
  if (largest > 0 && largest > kLargestDisplacementOverSize * load_case.mesh.diagonal())
    throw InputError(where,
                     fmt::format("a node moves by {} in {}, so a piece of the model is free to move",
                                 format_number(largest), load_case.name),
                     "Check its supports, ties and contacts");
}

}  // namespace

StepResults::StepResults(const FeModel* deck, bool LoadStep::*requested, const ResultOptions& options,
                         Position where, std::vector<Finding>& findings)
    : deck_(deck), requested_(requested), options_(options), where_(std::move(where)), findings_(findings) {
  for (std::size_t i = 0; deck != nullptr && i < deck->steps.size(); ++i) {
    if (deck->steps[i].*requested && deck->steps[i].procedure != Procedure::other)
      steps_.push_back(&deck->steps[i]);
  }
}

/// Moves on to the step that `time` falls in, and returns it; null if the deck has no step for these results.
const LoadStep* StepResults::advance(double time) {
  time_ = time;
  const auto is_later = [&] { return time > steps_[current_]->end_time * (1 + kTimeTolerance); };
  if (current_is_done_ && current_ + 1 < steps_.size()) {
    const LoadStep& next = *steps_[current_ + 1];
    if (is_later() || next.resets_time || next.procedure == Procedure::buckling) {
      ++current_;
      current_is_done_ = false;
    }
  }
  if (steps_.empty() || (current_is_done_ && is_later())) {
    if (deck_ == nullptr || std::ranges::count(deck_->steps, Procedure::other, &LoadStep::procedure) == 0)
      return nullptr;
    throw InputError(where_, "the file has stresses of a step that is neither static nor transient",
                     "Solve the static steps in a deck of their own");
  }
  const LoadStep* step = steps_[current_];
  current_is_done_ = step->procedure == Procedure::buckling || time >= step->end_time * (1 - kTimeTolerance);
  return step;
}

bool StepResults::complete(LoadCase& load_case, double time, StressRecovery& recovery) {
  const LoadStep* step = advance(time);
  const auto is_buckling = [](const LoadStep& any) { return any.procedure == Procedure::buckling; };
  const auto is_loading = [&](const LoadStep& any) {
    return any.procedure != Procedure::other && !is_buckling(any);
  };
  if (step != nullptr && is_buckling(*step) && std::ranges::any_of(deck_->steps, is_loading)) return false;
  const std::string time_name = "time " + format_number(time, 7);
  load_case.name = step == nullptr    ? time_name
                   : current_is_done_ ? step->name
                                      : step->name + ", " + time_name;
  if (step != nullptr && !current_is_done_ && !has_stress(load_case)) return false;
  require_plausible_stresses(load_case, options_.unit.has_value(), step != nullptr ? step->where : where_);
  require_held(load_case, step != nullptr ? step->where : where_);
  // ccx expands plane elements into solids, whose nodes have other labels than the deck's.
  const bool has_deck_labels =
      step != nullptr && load_case.mesh.vtk_type(0) ==
                             deck_->mesh.vtk_type(*deck_->mesh.find_cell(load_case.mesh.cell_label(0)));
  const std::optional surface = has_deck_labels
                                    ? std::optional(loaded_surface(recovery.topology(), *deck_, step->loads))
                                    : std::nullopt;
  recovery.recover(load_case, surface ? &*surface : nullptr, findings_);
  return true;
}

void StepResults::finish() const {
  if (deck_ == nullptr) return;
  if (const std::size_t next = current_ + (current_is_done_ ? 1 : 0); next < steps_.size())
    refuse_cut_off(where_, fmt::format("they stop at time {}, before the end of {}", format_number(time_),
                                       steps_[next]->name));
  for (const LoadStep& step : deck_->steps) {
    if (!(step.*requested_) &&
        (step.procedure == Procedure::statics || step.procedure == Procedure::transient))
      findings_.push_back(
          {where_, fmt::format("NOT CHECKED: {} does not write its stresses to this file", step.name), true});
  }
  const auto carries_stress = [](const auto& element) {
    const std::string& type = element.second;
    return !type.starts_with("SPRING") &&
           (type.starts_with('S') || type.starts_with('B') || type.starts_with('C') ||
            type.starts_with("M3D") || type.starts_with('T'));
  };
  if (const auto others =
          static_cast<std::size_t>(std::ranges::count_if(deck_->other_elements, carries_stress));
      others > 0) {
    findings_.push_back(
        {where_, "NOT CHECKED: " + count_of(others, "shell, beam or other element") + " of the deck", true});
  }
}

void refuse_cut_off(const Position& where, const std::string& evidence) {
  throw InputError(where, "the results are cut off: " + evidence,
                   "Solve the deck again, and check that ccx finishes");
}

void refuse_other_deck(const Position& where, const FeModel& deck, const std::string& evidence) {
  throw InputError(where, fmt::format("the results do not match {}: {}", deck.name, evidence),
                   "Give the deck that made them, or solve it again");
}

double result_stress(std::string_view field, double scale, const Position& file, std::size_t line) {
  const auto value = parse_machine_number(field);
  if (value && std::abs(*value * scale) < kLargestFiniteStress) return *value * scale;
  if (trim(field).empty()) refuse_cut_off({file.source, line}, "the line lacks a component");
  throw InputError({file.source, line}, "the stress " + quote(trim(field)) + " is not a finite number",
                   "The solution failed there; check supports and elements, and solve again");
}

}  // namespace beadwise
