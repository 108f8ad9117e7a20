#pragma once

#include <memory>
#include <optional>
#include <string>

#include "cases/command.hpp"
#include "cases/exhibits.hpp"
#include "cases/team.hpp"
#include "core/output_files.hpp"
#include "envelope/criteria.hpp"
#include "ingest/column_table.hpp"
#include "learn/model.hpp"
#include "materials/card.hpp"

namespace beadwise {

/// What the steps of one run share: its output files, and the results that later steps build on.
class Session {
 public:
  OutputFiles files;
  std::string name;  ///< Of the deck, if it has one.
  bool in_deck = false;
  std::function<void(std::string_view stage, std::size_t done, std::size_t total)>
      show_progress;                                ///< May be empty.
  std::function<void(const Node& event)> announce;  ///< For what cannot wait for the report. May be empty.
  std::filesystem::path coupons;                    ///< The joined table, under its temporary name.
  std::string coupons_name;
  std::optional<Polymer> polymer;
  std::shared_ptr<const Model> model;
  std::optional<Card> card;
  std::filesystem::path kept_folder;  ///< Of results that were written at once, and are not among the files.
  Exhibits exhibits;
  Team team;

  /// Runs a command. Its files stay pending until `files.commit()`.
  Report run(const Command& command, const Arguments& arguments);

  /// What the parameter names, or else what an earlier step made.
  const Model& model_for(const Arguments& arguments, std::string_view parameter);
  [[nodiscard]] Card card_for(const Arguments& arguments, std::string_view parameter) const;
};

/// Parameters that several commands have.
Parameter output_parameter(std::string help);
Parameter result_folder_parameter(std::string help, Parameter::Use use = Parameter::Use::required);
Parameter card_parameter();
Parameter model_parameter();
/// The column map, decimal mark and sheet of `table_options`.
std::vector<Parameter> table_parameters();
Parameter criterion_parameter();
const CriterionKind& criterion_kind(const Arguments& arguments, const Card& card);
TableOptions table_options(const Arguments& arguments, std::string_view column_map = "columns");

std::vector<Parameter> operator+(std::vector<Parameter> first, const std::vector<Parameter>& second);

}  // namespace beadwise
