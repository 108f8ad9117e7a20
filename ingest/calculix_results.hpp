#pragma once

#include "ingest/calculix_deck.hpp"

namespace beadwise {

/// Stresses at integration points, from *EL PRINT. Each time in the file is a load case.
void read_dat(const std::filesystem::path& path, const CalculixDeck& deck, const ResultOptions& options,
              const LoadCaseSink& sink, std::vector<Finding>& findings);

/// Stresses averaged at nodes, from *EL FILE. The file does not show its frame: the deck or the options must.
void read_frd(const std::filesystem::path& path, const std::optional<CalculixDeck>& deck,
              const ResultOptions& options, const LoadCaseSink& sink, std::vector<Finding>& findings);

/// Refuses results that stop before the deck's last step that `requested` them, and reports the steps and the
/// structural elements that have none. `times` are those of the load cases.
void account_for_deck(const CalculixDeck& deck, bool CalculixDeck::Step::*requested,
                      std::span<const double> times, const Position& where, std::vector<Finding>& findings);

[[noreturn]] void refuse_cut_off(const Position& where, const std::string& sign);
[[noreturn]] void refuse_other_deck(const Position& where, const CalculixDeck& deck, const std::string& sign);
/// The stress in a field of a result line, or an error if it is not a finite number.
double result_stress(std::string_view field, double scale, const Position& file, std::size_t line);

}  // namespace beadwise
