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
  std::string name;  ///< The deck's name; empty if it has none, or outside a deck.
  bool in_deck = false;
  Progress progress;
  /// Runs work that must clean up after itself or finish. Meanwhile the front end holds back Ctrl-C, and
  /// signals it as a cancellation through `progress`.
  std::function<void(const std::function<void()>& work)> hold_signals = [](const auto& work) { work(); };
  /// Shows an event that cannot wait for the report, such as an alarm. May be empty.
  std::function<void(const Node& event)> announce;
  std::filesystem::path coupons;  ///< The table of a [join] step, under its temporary name.
  std::string coupons_name;       ///< The final name of that table, for messages.
  std::optional<Polymer> polymer;
  std::shared_ptr<const Model> model;
  std::optional<Card> card;
  /// The measured values that an [envelope] step added to `model`, and its setting.
  std::optional<std::pair<Card, Setting>> measured;
  /// A sweep's folder of batches. It is written directly, and so is not among the pending `files`.
  std::filesystem::path kept_folder;
  Exhibits exhibits;
  Team team;
  /// In a deck: the SHA-256 of each file that was read, by its path.
  std::map<std::string, std::string> input_hashes;

  /// Keeps a file that the run reads from being overwritten, and in a deck records its hash. `run` does this
  /// for the files that the arguments name. A command must do it for any other file that it reads, or a batch
  /// may reuse a stale result.
  void note_input(const std::filesystem::path& path);
  /// As `progress`, but silent for the first two seconds. It is for work that is usually quick.
  [[nodiscard]] Progress progress_if_slow() const;
  /// Puts the pending files in place, without being interrupted.
  OutputChanges commit();

  /// Runs a command. Its files stay pending until `commit()`.
  Report run(const Command& command, const Arguments& arguments);

  /// The model that the parameter names, or else that of an earlier step. A model that is read
  /// replaces `model`, so references to the earlier one become invalid.
  const Model& model_for(const Arguments& arguments, std::string_view parameter);
};

}  // namespace beadwise
