#pragma once

#include <span>
#include <string_view>

#include "envelope/export/export_job.hpp"
#include "materials/card_elasticity.hpp"
#include "mechanics/laminate.hpp"

/// Writers of a material card for each FEA solver; see docs/exports.md. All refuse a stiffness that is not
/// positive definite.
namespace beadwise {

struct SolverFormat {
  std::string_view name;
  std::string_view extension;
  /// Replaces the extension in the name of the second file. Empty if there is none.
  std::string_view companion_suffix;
  Export (*write)(const ExportJob& job);
};

std::span<const SolverFormat> solver_formats();

/// Elastic constants only.
Export calculix_card(const ExportJob& job);
/// Elastic constants, an inscribed Tsai-Wu surface for shells, and in the second file a UVARM subroutine that
/// evaluates the full SSIC.
Export abaqus_card(const ExportJob& job);
/// Elastic constants and a three-dimensional inscribed Tsai-Wu surface.
Export ansys_card(const ExportJob& job);
/// For shells: elastic constants and a plane-stress inscribed Tsai-Wu surface.
Export nastran_mat8_card(const ExportJob& job);
/// For solids: the stiffness matrix only.
Export nastran_mat9_card(const ExportJob& job);
/// Elastic constants only.
Export ls_dyna_card(const ExportJob& job);
/// The card's values with their provenance, the SSIC's components, and the stiffness matrix if there is one.
Export json_card(const ExportJob& job);

/// The *MATERIAL, *ELASTIC and *DENSITY keywords, which CalculiX and Abaqus share.
std::string elastic_keywords(const ExportJob& job);
/// A CalculiX or Abaqus material with the effective stiffness of a laminate.
std::string laminate_card(const ExportJob& job, const Laminate& laminate, const std::string& description);

}  // namespace beadwise
