#include "envelope/export/export_job.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/version.hpp"
#include "envelope/criteria/ssic.hpp"
#include "materials/evidence.hpp"

namespace beadwise {
namespace {

/// One psi in Pa.
constexpr double kPsi = 6894.757293168361;
constexpr std::array<UnitSystem, 5> kUnitSystems{
    {{"mm-N-MPa", "mm, N, MPa, tonne, s", 1e6, 1e12},
     {"m-N-Pa", "m, N, Pa, kg, s", 1, 1},
     {"mm-kN-GPa", "mm, kN, GPa, kg, ms", 1e9, 1e9},
     {"mm-g-ms", "mm, N, MPa, g, ms", 1e6, 1e6},
     {"in-lbf-psi", "in, lbf, psi, lbf s^2/in, s", kPsi, kPsi / (0.0254 * 0.0254)}}};

/// Breaks text into comment lines of printable ASCII that fit the 80 columns of the oldest formats.
std::string comment(std::string_view mark, std::string_view text) {
  constexpr std::size_t kWidth = 72;
  std::string rest = to_ascii(text);
  // In some solvers these characters split a line, or start a substitution or a continuation, even in a
  // comment.
  std::ranges::replace_if(
      rest, [](char c) { return c == '$' || c == '%' || c == '&' || c == '\\'; }, '?');
  std::string lines;
  for (const std::string& line : wrap(rest, kWidth)) lines += fmt::format("{} {}\n", mark, line);
  return lines;
}

}  // namespace

std::span<const UnitSystem> unit_systems() { return kUnitSystems; }

InscribedTsaiWu ExportJob::inscribed(bool plane_stress) const {
  return inscribe_tsai_wu(TensorCriterion(card, ssic_tensor(card)), plane_stress);
}

std::string describe(const InscribedTsaiWu& inscribed) {
  if (inscribed.greatest_loss < 1e-9) return "The Tsai-Wu surface written here equals the envelope.";
  return fmt::format(
      "The Tsai-Wu surface written here lies inside the envelope. It gives up {:.1f} percent of each "
      "strength, and {:.1f} percent in the worst direction.",
      100 * (1 - inscribed.scale), 100 * inscribed.greatest_loss);
}

double ExportJob::operator[](Property property) const {
  const Dimension dimension = describe(property).dimension;
  return card[property] / (dimension == Dimension::stress    ? units.stress
                           : dimension == Dimension::density ? units.density
                                                             : 1);
}

std::string ExportJob::material_name() const {
  constexpr std::size_t kLongest = 32;
  std::string name = to_ascii(card.name);
  std::ranges::replace_if(
      name, [](unsigned char c) { return std::isalnum(c) == 0 && c != '-'; }, ' ');
  name = join(split(name, ' '), "_");
  if (name.empty() || std::isalpha(static_cast<unsigned char>(name[0])) == 0) name.insert(0, "M_");
  return name.substr(0, kLongest);
}

std::string ExportJob::header(std::string_view comment_mark, const std::vector<std::string>& more) const {
  std::vector<std::string> lines{
      fmt::format("Written by {} from the card {}.", program_signature(), quote(card.name)),
      fmt::format("Units: {}. The card holds {}.", units.description, describe_basis(card)),
      describe_evidence(card), "Axis 1 is along the bead, 2 across it, 3 the build direction."};
  lines.insert(lines.end(), card.notes.begin(), card.notes.end());
  for (const auto& provenance : kProvenances) {
    std::vector<std::string> values;
    for (const PropertyInfo& info : all_properties()) {
      if (!card.has(info.property) || card.entry(info.property).provenance != provenance.value) continue;
      values.push_back(fmt::format("{}={:.6g}", info.name, (*this)[info.property]));
    }
    if (!values.empty()) lines.push_back(fmt::format("{}: {}", provenance.name, join(values, " ")));
  }
  lines.insert(lines.end(), more.begin(), more.end());
  std::string text;
  for (const std::string& line : lines) text += comment(comment_mark, line);
  return text;
}

}  // namespace beadwise
