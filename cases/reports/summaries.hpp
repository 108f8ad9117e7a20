#pragma once

#include <string>
#include <vector>

#include "envelope/criteria/criterion.hpp"
#include "io/node.hpp"
#include "io/output/output_files.hpp"

/// Pieces of the terminal reports that several commands use.
namespace beadwise {

/// The first findings, one to a line. If there are more, it counts them, and `where_all` says where to find
/// them.
std::string findings_text(const std::vector<Finding>& findings,
                          std::string_view where_all = "--json lists all");

/// As `findings_text`, but each line also names its file.
std::string file_findings_text(std::vector<Finding> findings);

/// A line such as "abs: B-basis allowables", then the card's notes, and a warning if its recipe is unsafe.
std::string card_heading(const Card& card);

/// A reserve or buckling factor, rounded down so that one just below 1 never shows as 1. An infinite factor
/// is "none".
std::string factor_text(double factor);
std::string reserve_text(const Verdict& verdict);
std::string mode_text(const Verdict& verdict);
/// The governing strength and its provenance, such as "Zt (assumed)".
std::string governing_text(const Verdict& verdict);
/// Sets the keys of a verdict in a JSON table.
void add_verdict(const Verdict& verdict, Node& table);

/// The coupons that measure a strength, such as "upright tensile coupons".
std::string coupons_for(Property strength);
/// A sentence on the `most_useful_test`, or nothing if there is none. The test also goes into `json`.
std::string advise_test(const Card& card, std::span<const Verdict> critical, Node& json);

/// Which files were moved to backups, and how many of earlier results were removed.
std::string displaced_text(const OutputChanges& changes);

/// Breaks a paragraph into indented lines.
std::string paragraph(std::string_view text);

/// Raster angles as text, such as "45°/-45°".
std::string raster_text(std::span<const double> angles);

}  // namespace beadwise
