#include "envelope/solver_card.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/version.hpp"

namespace beadwise {
namespace {

constexpr std::array<UnitSystem, 1> kUnitSystems{{{"mm-N-MPa", "mm, N, MPa, tonne, s", 1e6, 1e12}}};
constexpr std::array<SolverFormat, 1> kFormats{{{"calculix", ".inp", calculix_card}}};

/// Breaks text into comment lines of printable ASCII that fit the 80 columns of the oldest formats.
std::string comment(std::string_view mark, std::string_view text) {
  constexpr std::size_t kWidth = 72;
  std::string rest = to_ascii(text);
  // These split a line, or start a substitution or a continuation, even in the comments of some solvers.
  std::ranges::replace_if(
      rest, [](char c) { return c == '$' || c == '%' || c == '&' || c == '\\'; }, '?');
  std::string lines;
  for (const std::string& line : wrap(rest, kWidth)) lines += fmt::format("{} {}\n", mark, line);
  return lines;
}

}  // namespace

std::span<const UnitSystem> unit_systems() { return kUnitSystems; }
std::span<const SolverFormat> solver_formats() { return kFormats; }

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
      fmt::format("Units: {}. The card holds {}.", units.description, describe(card.basis)),
      "Axis 1 is along the bead, 2 across it, 3 the build direction."};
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
