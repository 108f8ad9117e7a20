#pragma once

#include <optional>

#include "cases/commands/session.hpp"
#include "cases/deck/deck.hpp"

namespace beadwise {

/// The last fit of a batch of decks, which the next deck reuses if it asks for the same fit.
struct SharedFit {
  std::string key;  ///< The fit's arguments and the hashes of its input files.
  std::shared_ptr<const Model> model;
  std::shared_ptr<const CouponTable> coupons;
  Report report;
};

/// Runs the steps, and adds run.json and, if wanted, report.html. The files stay pending.
Report run_deck(const Deck& deck, const std::filesystem::path& folder, bool with_report, Session& session,
                SharedFit& shared);

/// The summary in the folder's run.json, if that is of this deck and program, and no input or output has
/// changed since.
std::optional<Node> finished_run(const Deck& deck, const std::filesystem::path& folder, bool with_report);

/// What a run would do. Refuses a deck whose inputs cannot be opened.
Report plan_deck(const Deck& deck);

/// A run's exit status, lowest reserve factor and verdict.
Node summary_of(const Report& report);

}  // namespace beadwise
