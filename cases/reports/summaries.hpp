#pragma once

#include <string>
#include <vector>

#include "envelope/criteria/criterion.hpp"
#include "io/node.hpp"
#include "io/output/output_files.hpp"

/// Pieces of the terminal reports that several commands use.
namespace beadwise {

/// The first findings, one to a line, and how many more there are and where.
std::string findings_text(const std::vector<Finding>& findings,
                          std::string_view where_all = "--json lists all");

/// As `findings_text`, for findings in several files.
std::string file_findings_text(std::vector<Finding> findings);

/// "abs: B-basis allowables", then the card's notes, and a warning if its recipe is unsafe.
std::string card_heading(const Card& card);

/// Rounded down, so that 0.9996 never shows as 1.
/// An infinite factor is "none".
std::string factor_text(double factor);
std::string reserve_text(const Verdict& verdict);
std::string mode_text(const Verdict& verdict);
/// "Zt (assumed)".
std::string governing_text(const Verdict& verdict);
void add_verdict(const Verdict& verdict, Node& table);

/// A sentence that names the test which would replace an assumed strength.
std::string test_that_replaces(Property strength);

/// Which files were moved to backups, and how many of earlier results were removed.
std::string displaced_text(const OutputChanges& changes);

/// Breaks a paragraph into indented lines.
std::string paragraph(std::string_view text);

/// "45°/-45°".
std::string raster_text(std::span<const double> angles);

}  // namespace beadwise
