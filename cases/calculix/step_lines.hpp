#pragma once

#include <string>

#include "ingest/fea/calculix_deck.hpp"

/// Writes the steps of a deck again for CalculiX. Each states all its supports and loads afresh, so that none
/// depends on how a solver carries them over.
namespace beadwise {

/// The element set of the whole part, and the set of all nodes, in the decks written here.
inline constexpr std::string_view kPartSet = "PRINTED";

/// Receives the lines of a deck, and keeps those of the model: all but its steps and their loads.
class ModelLines {
 public:
  /// Without steps to state them again, the supports and loads outside of steps stay.
  explicit ModelLines(bool has_steps) : has_steps_(has_steps) {}
  /// Returns whether the line is one of the model.
  bool keeps(const DeckLine& line);

 private:
  bool has_steps_, in_step_ = false, kept_ = true;
};

/// A static step that prints the stresses and displacements of `kPartSet`. With `for_user` it has its name
/// and the user's own requests for output too.
std::string static_step_lines(const FeModel& deck, const LoadStep& step, bool for_user);

/// Why a linear buckling step cannot stand for this one; empty if it can.
std::string why_no_buckling_step(const FeModel& deck, const LoadStep& step);
/// ccx finds f / (f - 1) to this tolerance, so it does not resolve a factor f that is near its inverse.
inline constexpr double kBucklingTolerance = 1e-5;
/// A buckling step under `scale` times the step's loads.
std::string buckling_step_lines(const FeModel& deck, const LoadStep& step, double scale);

}  // namespace beadwise
