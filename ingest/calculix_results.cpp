#include "ingest/calculix_results.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.hpp"

namespace beadwise {

void account_for_deck(const CalculixDeck& deck, bool CalculixDeck::Step::*requested,
                      std::span<const double> times, const Position& where, std::vector<Finding>& findings) {
  std::size_t expected = 0;
  for (std::size_t step = 0; step < deck.steps.size(); ++step) {
    if (!(deck.steps[step].*requested)) {
      findings.push_back(
          {where, fmt::format("NOT CHECKED: load step {} does not write its stresses here", step + 1), true});
    } else if (++expected > times.size() ||
               std::ranges::max(times) < deck.steps[step].end_time * (1 - 1e-5)) {
      refuse_cut_off(where, fmt::format("they stop at time {}, before the end of load step {}",
                                        format_number(std::ranges::max(times)), step + 1));
    }
  }
  const auto carries_stress = [](const auto& element) {
    const std::string& type = element.second;
    return !type.starts_with("SPRING") &&
           (type.starts_with('S') || type.starts_with('B') || type.starts_with('C') ||
            type.starts_with("M3D") || type.starts_with('T'));
  };
  if (const auto others =
          static_cast<std::size_t>(std::ranges::count_if(deck.other_elements, carries_stress));
      others > 0) {
    findings.push_back(
        {where, "NOT CHECKED: " + count_of(others, "shell, beam or other element") + " of the deck", true});
  }
}

void refuse_cut_off(const Position& where, const std::string& sign) {
  throw InputError(where, "the results are cut off: " + sign,
                   "Solve the deck again, and check that ccx finishes");
}

void refuse_other_deck(const Position& where, const CalculixDeck& deck, const std::string& sign) {
  throw InputError(where, fmt::format("the results do not match {}: {}", deck.name, sign),
                   "Give the deck that made them, or solve it again");
}

double result_stress(std::string_view field, double scale, const Position& file, std::size_t line) {
  const auto value = parse_machine_number(field);
  if (value && std::abs(*value * scale) < 1e100) return *value * scale;
  if (trim(field).empty()) refuse_cut_off({file.source, line}, "the line lacks a component");
  throw InputError({file.source, line}, "the stress " + quote(trim(field)) + " is not a finite number",
                   "The solution failed there; check supports and elements, and solve again");
}

}  // namespace beadwise
