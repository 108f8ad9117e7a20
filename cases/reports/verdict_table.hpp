#pragma once

#include "envelope/check/field_check.hpp"
#include "io/output/output_files.hpp"
#include "io/tables/csv_text.hpp"

namespace beadwise {

/// The columns that a check adds to a table.
class VerdictColumns {
 public:
  /// The names of the load cases must outlive this object.
  VerdictColumns(const Card& card, const std::vector<std::string>& case_names)
      : basis_(basis_name(card)), case_names_(case_names) {}

  [[nodiscard]] std::vector<std::string> names() const;
  void append(const PlaceVerdict& result, CsvText& csv) const;

 private:
  std::string basis_;
  const std::vector<std::string>& case_names_;
};

/// Writes a row for each place of a mesh, with its position and its verdict.
void write_field_table(const FieldCheck& check, PendingFile& file);

}  // namespace beadwise
