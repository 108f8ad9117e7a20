#pragma once

#include <span>
#include <string_view>

#include "envelope/export/export_job.hpp"
#include "materials/card_elasticity.hpp"
#include "mechanics/laminate.hpp"

/// One small writer for each FEA solver. All refuse a stiffness that is not positive definite.
namespace beadwise {

struct SolverFormat {
  std::string_view name;
  std::string_view extension;
  std::string_view companion_suffix;  ///< Takes the place of the extension for the second file.
  Export (*write)(const ExportJob& job);
};

std::span<const SolverFormat> solver_formats();

Export calculix_card(const ExportJob& job);
/// With *FAIL STRESS for shells, and as its companion a UVARM subroutine of the full SSIC.
Export abaqus_card(const ExportJob& job);
Export ansys_card(const ExportJob& job);
Export nastran_mat8_card(const ExportJob& job);
Export nastran_mat9_card(const ExportJob& job);
Export ls_dyna_card(const ExportJob& job);
Export json_card(const ExportJob& job);

/// The keywords that CalculiX and Abaqus share.
std::string elastic_keywords(const ExportJob& job);
/// A CalculiX or Abaqus material with the effective stiffness of a laminate.
std::string laminate_card(const ExportJob& job, const Laminate& laminate, const std::string& description);

}  // namespace beadwise
