#pragma once

#include <memory>
#include <optional>
#include <string>

#include "cases/commands/command.hpp"
#include "cases/reports/exhibits.hpp"
#include "cases/sweep/team.hpp"
#include "core/progress.hpp"
#include "io/output/output_files.hpp"
#include "learn/model/model.hpp"
#include "materials/card.hpp"

namespace beadwise {

/// What the steps of one run share: its output files, and the results that later steps build on.
class Session {
 public:
  OutputFiles files;
  std::string name;  ///< Of the deck, if it has one.
  bool in_deck = false;
  Progress progress;
  /// Runs work that must clean up after itself or finish. Meanwhile the front end holds back Ctrl-C, and
  /// tells of it through `progress`.
  std::function<void(const std::function<void()>& work)> hold_signals = [](const auto& work) { work(); };
  std::function<void(const Node& event)> announce;  ///< For what cannot wait for the report. May be empty.
  std::filesystem::path coupons;                    ///< The joined table, under its temporary name.
  std::string coupons_name;
  std::optional<Polymer> polymer;
  std::shared_ptr<const Model> model;
  std::optional<Card> card;
  std::filesystem::path kept_folder;  ///< Of results that were written at once, and are not among the files.
  Exhibits exhibits;
  Team team;
  std::map<std::string, std::string>
      input_hashes;  ///< In a deck: the SHA-256 of each file that was read, by its path.

  /// Keeps a file that the run reads from being overwritten, and in a deck records it.
  void note_input(const std::filesystem::path& path);
  /// As `progress`, but silent for the first two seconds. It is for work that is usually quick.
  [[nodiscard]] Progress progress_if_slow() const;
  /// Puts the pending files in place, without being interrupted.
  OutputChanges commit();

  /// Runs a command. Its files stay pending until `files.commit()`.
  Report run(const Command& command, const Arguments& arguments);

  /// What the parameter names, or else what an earlier step made.
  const Model& model_for(const Arguments& arguments, std::string_view parameter);
  [[nodiscard]] Card card_for(const Arguments& arguments, std::string_view parameter) const;
};

}  // namespace beadwise
