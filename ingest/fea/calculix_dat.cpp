#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <utility>

#include "core/text.hpp"
#include "ingest/fea/calculix_results.hpp"
#include "io/line_reader.hpp"

namespace beadwise {
namespace {

/// Removes the first word from `line`, and returns it.
std::string_view next_word(std::string_view& line) {
  std::size_t start = 0;
  while (start < line.size() && line[start] == ' ') ++start;
  std::size_t end = start;
  while (end < line.size() && line[end] != ' ') ++end;
  const std::string_view word = line.substr(start, end - start);
  line.remove_prefix(end);
  return word;
}

bool is_row(std::string_view line) { return line[0] >= '0' && line[0] <= '9'; }

StressRecovery recovery_for(const FeModel& deck, Frame frame, const Position& where) {
  std::vector<CellInfo> cells;
  cells.reserve(deck.elements.size());
  for (const FeModel::Element& element : deck.elements) cells.push_back({element.type, element.region});
  const AxesOfCell material_axes = [&deck](std::size_t cell) {
    return deck.elements[cell].oriented ? deck.elements[cell].axes : kGlobalAxes;
  };
  return {deck.mesh, std::move(cells), frame == Frame::material ? material_axes : nullptr, where};
}

/// A .dat file is a series of blocks, each a heading and rows of numbers. The blocks of one time make a load
/// case.
class DatReader {
 public:
  DatReader(const std::filesystem::path& path, const FeModel& deck, const ResultOptions& options,
            const LoadCaseSink& sink, std::vector<Finding>& findings)
      : reader_(path),
        file_{path.string()},
        deck_(deck),
        options_(options),
        sink_(sink),
        steps_(&deck, &LoadStep::writes_dat, options, file_, findings),
        recovery_(recovery_for(deck, options.wanted, {deck.name})) {}

  void read() {
    for (std::string_view line; reader_.next(line);) {
      line = trim(line);
      if (line.empty()) continue;
      if (reader_.unfinished()) refuse_cut_off(reader_.where(), "the last line is incomplete");
      if (!is_row(line)) {
        read_heading(line);
      } else if (!set_.empty()) {
        read_row(line);
      } else if (vectors_ != nullptr) {
        read_vector(line);
      }
    }
    finish_block();
    finish_case();
    if (!has_stresses_)
      throw InputError(file_, "the file has no stresses of a load",
                       "Add *EL PRINT with S to a static step, and check that ccx finishes");
    steps_.finish();
  }

 private:
  void read_heading(std::string_view line) {
    finish_block();
    vectors_ = nullptr;
    if (line.starts_with("E I G E N") || line.starts_with("B U C K L I N G")) {
      finish_case();
      mode_follows_ = line.find("N U M B E R") != std::string_view::npos;
    }
    const bool is_stress_heading = line.starts_with("stresses (elem");
    const std::size_t set = line.find(" set ");
    const std::size_t time = line.rfind(" and time");
    const bool has_set_and_time =
        time != std::string_view::npos && set != std::string_view::npos && set + 5 < time;
    if (is_stress_heading &&
        (!has_set_and_time || !line.starts_with("stresses (elem, integ.pnt.,sxx,syy,szz,sxy,sxz,syz)"))) {
      throw InputError(reader_.where(), "the heading of these stresses is not in the format of CalculiX",
                       "Give the file as ccx wrote it");
    }
    if (!has_set_and_time) return;
    // Steps may share a time, and then only a repeated heading shows that the next step has begun.
    const double heading_time = parse_machine_number(line.substr(time + 9)).value_or(0);
    if (headings_.empty() || heading_time != time_ || headings_.contains(std::string(line))) {
      finish_case();
      load_case_.mesh = deck_.mesh;
      time_ = heading_time;
      in_mode_ = std::exchange(mode_follows_, false);
    }
    headings_.emplace(line);
    if (in_mode_) return;
    if (line.starts_with("displacements (")) vectors_ = &load_case_.displacements;
    if (line.starts_with("forces (")) vectors_ = &load_case_.reactions;
    if (vectors_ != nullptr) vectors_->resize(deck_.mesh.point_count(), {kMissing, kMissing, kMissing});
    if (!is_stress_heading) return;
    set_ = Keyword::plain(line.substr(set + 5, time - set - 5));
    if (!deck_.element_sets.contains(set_))
      refuse_other_deck(reader_.where(), deck_, "it has no set " + quote(set_));
    row_counts_.assign(deck_.elements.size(), 0);
    std::size_t sample_count = 0;
    for (const FeModel::Element& element : deck_.elements) sample_count += element.type->integration_points;
    // Leave room for the surface stresses that the recovery adds.
    load_case_.samples.stresses.reserve(sample_count + sample_count / 4);
    load_case_.samples.places.reserve(sample_count + sample_count / 4);
  }

  static Label label_in(std::string_view word) {
    Label label = 0;
    std::from_chars(word.data(), word.data() + word.size(), label);
    return label;
  }

  void read_vector(std::string_view line) {
    const Label node = label_in(next_word(line));
    const auto point = deck_.mesh.find_point(node);
    if (!point) return;
    std::array<double, 3> components{};
    for (double& component : components) component = parse_machine_number(next_word(line)).value_or(kMissing);
    // A row in the node's local axes ends with an L.
    const bool is_local = !next_word(line).empty();
    Vector3& vector = (*vectors_)[*point] = is_local ? Vector3(0, 0, 0) : Vector3(components.data());
    for (int k = 0; is_local && k < 3; ++k)
      vector = vector + deck_.direction_of({node, k + 1}) * components.at(static_cast<std::size_t>(k));
  }

  void read_row(std::string_view line) {
    const Label label = label_in(next_word(line));
    const auto cell = deck_.mesh.find_cell(label);
    if (!cell) refuse_element(label);
    // The recovery needs each element's integration points together, and in their order.
    const std::size_t point = row_counts_[*cell] % deck_.elements[*cell].type->integration_points;
    if (label_in(next_word(line)) != static_cast<Label>(point + 1) ||
        (point > 0 && load_case_.samples.places.back() != *cell))
      refuse_other_deck(reader_.where(), deck_,
                        fmt::format("element {} has other integration points", label));
    Stress stress{};
    // ccx prints xz before yz, and `Stress` has them the other way round.
    for (const std::size_t component : {0U, 1U, 2U, 3U, 5U, 4U}) {
      stress[component] = result_stress(next_word(line), options_.stress_scale(), file_, reader_.number());
    }
    // A row in local axes ends with the name of its orientation.
    const Frame frame = next_word(line).empty() ? Frame::global : Frame::material;
    load_case_.samples.add(in_wanted_frame(stress, frame, *cell), *cell);
    ++row_counts_[*cell];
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
    const FeModel::Element& element = deck_.elements[cell];
    if (frame == options_.wanted && (frame == Frame::global || element.oriented)) return stress;
    if (element.axes)
      return frame == Frame::global ? to_material(stress, *element.axes) : to_global(stress, *element.axes);
    if (frame == Frame::global && !element.oriented && options_.frame == Frame::material) return stress;
    const std::string subject = fmt::format("element {}", deck_.mesh.cell_label(cell));
    if (element.oriented) {
      throw InputError(
          reader_.where(), subject + " has cylindrical axes, in which its stresses cannot be transformed",
          fmt::format("Print its stresses with GLOBAL={}", frame == Frame::global ? "NO" : "YES"));
    }
    if (frame == Frame::material)
      refuse_other_deck(reader_.where(), deck_, "it gives " + subject + " no orientation");
    refuse_unknown_orientation(reader_.where(), subject + " has its stresses");
  }

  /// Checks that the block has all integration points of every element in its set, and no other element.
  void finish_block() {
    if (set_.empty()) return;
    std::vector<bool> in_set(row_counts_.size());
    for (const Label label : deck_.element_sets.at(set_)) {
      if (const auto cell = deck_.mesh.find_cell(label)) in_set[*cell] = true;
    }
    for (std::size_t cell = 0; cell < row_counts_.size(); ++cell) {
      const std::size_t needed = in_set[cell] ? deck_.elements[cell].type->integration_points : 0;
      if (row_counts_[cell] == 0 && deck_.removes_elements) continue;
      if (needed == 0 ? row_counts_[cell] == 0 : row_counts_[cell] > 0 && row_counts_[cell] % needed == 0)
        continue;
      throw InputError(
          reader_.where(),
          fmt::format("element {} has {} of {} integration points: the file is cut off, or does not match {}",
                      deck_.mesh.cell_label(cell), row_counts_[cell], needed, deck_.name),
          "Solve the deck again");
    }
    set_.clear();
  }

  void finish_case() {
    headings_.clear();
    LoadCase load_case = std::exchange(load_case_, {});
    if (load_case.samples.stresses.empty() || !steps_.complete(load_case, time_, recovery_)) return;
    has_stresses_ = true;
    sink_(std::move(load_case));
  }

  LineReader reader_;
  Position file_;
  const FeModel& deck_;
  const ResultOptions& options_;
  const LoadCaseSink& sink_;
  StepResults steps_;
  StressRecovery recovery_;
  bool has_stresses_ = false;

  LoadCase load_case_;
  double time_ = 0;
  std::set<std::string> headings_;  ///< The headings of the blocks read so far at `time_`.
  /// Whether the current blocks, and the next ones, belong to an eigenmode and not to a load.
  bool in_mode_ = false, mode_follows_ = false;

  std::string set_;  ///< The element set of the stress block being read; empty outside such a block.
  std::vector<std::uint32_t> row_counts_;  ///< For each cell, its number of rows in the stress block.
  /// The displacements or reactions being read; null outside such a block.
  std::vector<Vector3>* vectors_ = nullptr;
};

}  // namespace

void read_dat(const std::filesystem::path& path, const FeModel& deck, const ResultOptions& options,
              const LoadCaseSink& sink, std::vector<Finding>& findings) {
  DatReader(path, deck, options, sink, findings).read();
}

std::vector<double> read_buckling_factors(const std::filesystem::path& path) {
  std::vector<double> factors;
  LineReader reader(path);
  bool in_table = false;
  for (std::string_view line; reader.next(line);) {
    line = trim(line);
    if (line.empty() || line.starts_with("MODE NO") || line == "FACTOR") continue;
    if (!is_row(line)) {
      in_table = line.starts_with("B U C K L I N G");
      if (in_table) factors.push_back(kMissing);
    } else if (in_table) {
      next_word(line);
      const std::string_view word = next_word(line);
      const auto factor = word.ends_with("Infinity") ? HUGE_VAL : parse_machine_number(word);
      if (!factor || reader.unfinished())
        refuse_cut_off(reader.where(), "the buckling factor is not a number");
      // A negative factor is that of the reversed load.
      factors.back() = std::fmin(factors.back(), *factor > 0 ? *factor : HUGE_VAL);
    }
  }
  if (!std::ranges::all_of(factors, is_known))
    refuse_cut_off({path.string()}, "a buckling step has no factor");
  return factors;
}

}  // namespace beadwise
