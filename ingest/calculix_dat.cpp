#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <utility>

#include "core/line_reader.hpp"
#include "core/text.hpp"
#include "ingest/calculix_results.hpp"

namespace beadwise {
namespace {

std::string_view next_word(std::string_view& line) {
  std::size_t start = 0;
  while (start < line.size() && line[start] == ' ') ++start;
  std::size_t end = start;
  while (end < line.size() && line[end] != ' ') ++end;
  const std::string_view word = line.substr(start, end - start);
  line.remove_prefix(end);
  return word;
}

class DatReader {
 public:
  DatReader(const std::filesystem::path& path, const CalculixDeck& deck, const ResultOptions& options,
            const LoadCaseSink& sink)
      : reader_(path), file_{path.string()}, deck_(deck), options_(options), sink_(sink) {}

  /// Returns the times of the load cases.
  std::vector<double> read() {
    for (std::string_view line; reader_.next(line);) {
      line = trim(line);
      if (line.empty()) continue;
      if (reader_.unfinished()) refuse_cut_off(reader_.where(), "its last line is not whole");
      if (line[0] < '0' || line[0] > '9') {
        read_heading(line);
      } else if (!set_.empty()) {
        read_row(line);
      }
    }
    finish_block();
    finish_case();
    if (times_.empty())
      throw InputError(file_, "the file has no stresses",
                       "Add *EL PRINT with S to the step, and check that ccx finishes");
    return times_;
  }

 private:
  void read_heading(std::string_view line) {
    finish_block();
    modal_ = modal_ || line.starts_with("E I G E N") || line.starts_with("B U C K L I N G");
    if (!line.starts_with("stresses (elem")) return;
    if (modal_) {
      throw InputError(reader_.where(), "these stresses follow an eigenvalue step, and may have no scale",
                       "Solve the static steps in a deck of their own");
    }
    const std::size_t set = line.find(" set ");
    const std::size_t time = line.rfind(" and time");
    if (!line.starts_with("stresses (elem, integ.pnt.,sxx,syy,szz,sxy,sxz,syz)") ||
        time == std::string_view::npos || set + 5 >= time || set == std::string_view::npos) {
      throw InputError(reader_.where(), "the heading of these stresses is not that of CalculiX",
                       "Give the file as ccx wrote it");
    }
    const double instant = parse_machine_number(line.substr(time + 9)).value_or(0);
    const std::string name = "time " + format_number(instant, 7);
    if (name != load_case_.name) {
      finish_case();
      load_case_ = {name, deck_.mesh};
      times_.push_back(instant);
    }
    set_ = trim(line.substr(set + 5, time - set - 5));
    if (!deck_.element_sets.contains(set_))
      refuse_other_deck(reader_.where(), deck_, "it has no set " + quote(set_));
    rows_.assign(deck_.elements.size(), 0);
    std::size_t room = 0;
    for (const CalculixDeck::Element& element : deck_.elements) room += element.type->integration_points;
    load_case_.stresses.reserve(room);
    load_case_.places.reserve(room);
  }

  void read_row(std::string_view line) {
    const std::string_view first = next_word(line);
    Label label = 0;
    std::from_chars(first.data(), first.data() + first.size(), label);
    const auto cell = deck_.mesh.find_cell(label);
    if (!cell) refuse_element(label);
    next_word(line);
    Stress stress{};
    for (const std::size_t component : {0U, 1U, 2U, 3U, 5U, 4U}) {
      stress[component] = result_stress(next_word(line), options_.stress_scale(), file_, reader_.number());
    }
    // A row in local axes ends with the name of its orientation.
    const Frame frame = next_word(line).empty() ? Frame::global : Frame::material;
    load_case_.stresses.push_back(in_wanted_frame(stress, frame, *cell));
    load_case_.places.push_back(static_cast<std::uint32_t>(*cell));
    ++rows_[*cell];
  }

  [[noreturn]] void refuse_element(Label label) const {
    const auto other = deck_.other_elements.find(label);
    if (other == deck_.other_elements.end())
      refuse_other_deck(reader_.where(), deck_, fmt::format("it has no element {}", label));
    throw InputError(
        reader_.where(),
        fmt::format("element {} is of type {}, which cannot be checked", label, one_line(other->second)),
        "Print stresses for the solid elements only");
  }

  [[nodiscard]] Stress in_wanted_frame(const Stress& stress, Frame frame, std::size_t cell) const {
    const CalculixDeck::Element& element = deck_.elements[cell];
    if (frame == options_.wanted && (frame == Frame::global || element.oriented)) return stress;
    if (element.axes)
      return frame == Frame::global ? to_material(stress, *element.axes) : to_global(stress, *element.axes);
    if (frame == Frame::global && !element.oriented && options_.frame == Frame::material) return stress;
    const std::string subject = fmt::format("element {}", deck_.mesh.cell_label(cell));
    if (element.oriented) {
      throw InputError(
          reader_.where(), subject + " has cylindrical axes, which cannot be turned here",
          fmt::format("Print its stresses with GLOBAL={}", frame == Frame::global ? "NO" : "YES"));
    }
    if (frame == Frame::material)
      refuse_other_deck(reader_.where(), deck_, "it gives " + subject + " no orientation");
    refuse_unknown_orientation(reader_.where(), subject + " has its stresses");
  }

  /// Every element of the set must have all its integration points, and no other element any.
  void finish_block() {
    if (set_.empty()) return;
    std::vector<bool> in_set(rows_.size());
    for (const Label label : deck_.element_sets.at(set_)) {
      if (const auto cell = deck_.mesh.find_cell(label)) in_set[*cell] = true;
    }
    for (std::size_t cell = 0; cell < rows_.size(); ++cell) {
      const std::size_t needed = in_set[cell] ? deck_.elements[cell].type->integration_points : 0;
      if (rows_[cell] == 0 && deck_.removes_elements) continue;
      if (needed == 0 ? rows_[cell] == 0 : rows_[cell] > 0 && rows_[cell] % needed == 0) continue;
      throw InputError(
          reader_.where(),
          fmt::format("element {} has {} of {} integration points: the file is cut off, or does not match {}",
                      deck_.mesh.cell_label(cell), rows_[cell], needed, deck_.name),
          "Solve the deck again");
    }
    set_.clear();
  }

  void finish_case() {
    if (load_case_.stresses.empty()) return;
    sink_(std::exchange(load_case_, {}));
  }

  LineReader reader_;
  Position file_;
  const CalculixDeck& deck_;
  const ResultOptions& options_;
  const LoadCaseSink& sink_;
  LoadCase load_case_;
  std::string set_;  ///< Of the block being read; empty outside one.
  std::vector<std::uint32_t> rows_;
  std::vector<double> times_;
  bool modal_ = false;
};

}  // namespace

void read_dat(const std::filesystem::path& path, const CalculixDeck& deck, const ResultOptions& options,
              const LoadCaseSink& sink, std::vector<Finding>& findings) {
  account_for_deck(deck, &CalculixDeck::Step::prints, DatReader(path, deck, options, sink).read(),
                   {path.string()}, findings);
}

}  // namespace beadwise
