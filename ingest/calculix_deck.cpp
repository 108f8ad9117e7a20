#include "ingest/calculix_deck.hpp"

#include <fmt/core.h>
#include <vtkCellType.h>

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "core/text.hpp"
#include "ingest/deck_lines.hpp"

namespace beadwise {
namespace {

namespace fs = std::filesystem;

// CalculiX expands plane elements into solids, and prints the integration points of those.
// clang-format off
constexpr std::array<ElementType, 22> kElementTypes{{
    {"C3D4", VTK_TETRA, 4, 1}, {"C3D10", VTK_QUADRATIC_TETRA, 10, 4}, {"C3D10T", VTK_QUADRATIC_TETRA, 10, 4},
    {"C3D6", VTK_WEDGE, 6, 2}, {"C3D15", VTK_QUADRATIC_WEDGE, 15, 9},
    {"C3D8", VTK_HEXAHEDRON, 8, 8}, {"C3D8I", VTK_HEXAHEDRON, 8, 8}, {"C3D8R", VTK_HEXAHEDRON, 8, 1},
    {"C3D20", VTK_QUADRATIC_HEXAHEDRON, 20, 27}, {"C3D20R", VTK_QUADRATIC_HEXAHEDRON, 20, 8},
    {"CPS3", VTK_TRIANGLE, 3, 2}, {"CPS4", VTK_QUAD, 4, 8}, {"CPS4R", VTK_QUAD, 4, 1},
    {"CPS6", VTK_QUADRATIC_TRIANGLE, 6, 9}, {"CPS8", VTK_QUADRATIC_QUAD, 8, 27}, {"CPS8R", VTK_QUADRATIC_QUAD, 8, 8},
    {"CPE3", VTK_TRIANGLE, 3, 2}, {"CPE4", VTK_QUAD, 4, 8}, {"CPE4R", VTK_QUAD, 4, 1},
    {"CPE6", VTK_QUADRATIC_TRIANGLE, 6, 9}, {"CPE8", VTK_QUADRATIC_QUAD, 8, 27}, {"CPE8R", VTK_QUADRATIC_QUAD, 8, 8},
}};
// clang-format on

constexpr std::size_t kMostSetMembers = 200'000'000;

struct Orientation {
  bool rectangular = true;
  std::optional<Axes> axes;
  std::string distribution;
};

struct Distribution {
  std::optional<Axes> usual;
  std::unordered_map<Label, Axes> by_element;
};

struct Section {
  std::string set, orientation;
  Position where;
};

struct PendingElement {
  Label label;
  const ElementType* type;
  std::vector<Label> nodes;
  Position where;
};

class DeckParser {
 public:
  explicit DeckParser(bool solids_only) : solids_only_(solids_only) {}

  CalculixDeck parse(const fs::path& path) {
    deck_.name = path.string();
    read_deck_lines(path, [&](std::string_view line, const Keyword* keyword, const LineReader& reader) {
      reader_ = &reader;
      if (keyword != nullptr) {
        finish_keyword();
        begin(*keyword);
      } else if (read_data_ != nullptr) {
        split_and_read(line);
      }
    });
    reader_ = nullptr;
    finish_keyword();
    // Nodes may follow the elements that use them.
    for (const PendingElement& element : early_elements_) {
      if (add_cell(element.label, *element.type, element.nodes)) continue;
      throw InputError(element.where,
                       fmt::format("element {} is defined twice, or has a node that is not", element.label),
                       "Check that the mesh is whole");
    }
    for (const Section& section : sections_) apply(section);
    if (deck_.mesh.cell_count() == 0)
      throw InputError({deck_.name}, "the deck has no solid or plane element",
                       "Check its *ELEMENT and *INCLUDE lines");
    return std::move(deck_);
  }

 private:
  [[nodiscard]] Position where() const {
    return reader_ != nullptr ? reader_->where() : Position{deck_.name};
  }
  [[noreturn]] void refuse(const std::string& problem, const std::string& remedy) const {
    throw InputError(where(), problem, remedy);
  }

  void begin(const Keyword& keyword) {
    static const std::map<std::string, void (DeckParser::*)()> readers{
        {"NODE", &DeckParser::read_node},
        {"ELEMENT", &DeckParser::read_element},
        {"ELSET", &DeckParser::read_set},
        {"ORIENTATION", &DeckParser::read_orientation},
        {"DISTRIBUTION", &DeckParser::read_distribution},
        {"ELPRINT", &DeckParser::read_request},
        {"STATIC", &DeckParser::read_period},
        {"VISCO", &DeckParser::read_period},
        {"DYNAMIC", &DeckParser::read_period},
        {"ELFILE", &DeckParser::read_request},
        {"ELEMENTOUTPUT", &DeckParser::read_request}};
    keyword_ = keyword;
    data_lines_ = 0;
    const auto reader = readers.find(keyword.name);
    read_data_ = reader == readers.end() ? nullptr : reader->second;
    set_ = keyword.has("ELSET") && (keyword.name == "ELEMENT" || keyword.name == "ELSET")
               ? &deck_.element_sets[keyword["ELSET"]]
               : nullptr;
    if (keyword.name == "ELEMENT") {
      const auto* found = std::ranges::find(
          kElementTypes, solids_only_ ? type_for_bending(keyword) : keyword["TYPE"], &ElementType::name);
      type_ = found == kElementTypes.end() ? nullptr : found;
      if (solids_only_ && is_outline(keyword)) read_data_ = nullptr;
    }
    if (keyword.name == "SOLIDSECTION")
      sections_.push_back({keyword["ELSET"], keyword["ORIENTATION"], where()});
    if (keyword.name == "MODELCHANGE") deck_.removes_elements = true;
    if (keyword.name == "STEP") adds_time_ = !keyword.has("PERTURBATION");
    if (read_data_ == &DeckParser::read_period) {
      period_ = 1;
      adds_time_ = adds_time_ && !keyword.has("TIMERESET");
      if (keyword.has("TOTALTIMEATSTART"))
        time_ = parse_machine_number(keyword["TOTALTIMEATSTART"]).value_or(0);
    }
    if (keyword.name == "ENDSTEP") {
      time_ += adds_time_ ? period_ : 0;
      if (std::exchange(period_, 0) > 0) deck_.steps.push_back({time_, prints_, files_stress_});
      printed_in_step_ = filed_in_step_ = false;
    }
  }

  void finish_keyword() {
    if (!pending_.empty())
      refuse(fmt::format("element {} lacks nodes", pending_[0]), "Check that the mesh is whole");
  }

  void split_and_read(std::string_view line) {
    fields_.clear();
    while (!line.empty()) {
      const std::size_t end = std::min(line.find(','), line.size());
      fields_.push_back(trim(line.substr(0, end)));
      line.remove_prefix(std::min(end + 1, line.size()));
    }
    (this->*read_data_)();
    ++data_lines_;
  }

  /// CalculiX reads the first 20 characters of a number, and an empty field as zero.
  [[nodiscard]] double number(std::size_t field) const {
    if (field >= fields_.size() || fields_[field].empty()) return 0;
    const auto value = parse_machine_number(fields_[field]);
    if (!value) refuse(quote(fields_[field]) + " is not a number", "Correct the line");
    if (fields_[field].size() > 20 && keyword_.name != "NODE" &&
        !(std::abs(parse_machine_number(fields_[field].substr(0, 20)).value_or(kMissing) - *value) < 1e-9)) {
      refuse("CalculiX misreads " + quote(fields_[field]) + ", which is over 20 characters",
             "Shorten it, and solve again");
    }
    return *value;
  }

  [[nodiscard]] Label label(std::size_t field) const {
    const double value = number(field);
    if (value < 1 || value > 1e15 || value != std::floor(value))
      refuse("a label must be a whole number from 1", "Correct the line");
    return static_cast<Label>(value);
  }

  [[nodiscard]] Axes axes_at(std::size_t first) const {
    const auto axes = axes_through({number(first), number(first + 1), number(first + 2)},
                                   {number(first + 3), number(first + 4), number(first + 5)});
    if (!axes)
      refuse("the two directions are parallel or zero", "Give a point on axis 1 and one in the 1-2 plane");
    return *axes;
  }

  void read_node() {
    if (!deck_.mesh.add_point(label(0), {number(1), number(2), number(3)})) {
      refuse(fmt::format("node {} is defined twice", label(0)), "Give the flat deck that CalculiX solved");
    }
  }

  bool add_cell(Label element, const ElementType& type, std::vector<Label> nodes) {
    if (type.vtk_type == VTK_WEDGE) {
      // VTK numbers the triangles of a linear wedge the other way round.
      std::swap(nodes[1], nodes[2]);
      std::swap(nodes[4], nodes[5]);
    }
    if (!deck_.mesh.add_cell(element, type.vtk_type, nodes)) return false;
    deck_.elements.push_back({&type});
    return true;
  }

  void read_element() {
    for (std::size_t field = 0; field < (type_ != nullptr ? fields_.size() : 1); ++field)
      pending_.push_back(label(field));
    if (type_ != nullptr && pending_.size() <= type_->nodes) return;
    const Label element = pending_[0];
    if (set_ != nullptr) set_->push_back(element);
    if (type_ == nullptr) {
      deck_.other_elements[element] = keyword_["TYPE"];
    } else if (const std::vector nodes(pending_.begin() + 1,
                                       pending_.begin() + 1 + static_cast<std::ptrdiff_t>(type_->nodes));
               !add_cell(element, *type_, nodes)) {
      early_elements_.push_back({element, type_, nodes, where()});
    }
    pending_.clear();
  }

  /// The labels that a field stands for: itself, or the members of the set that it names.
  [[nodiscard]] std::vector<Label> members(std::size_t field) const {
    if (parse_machine_number(fields_[field])) return {label(field)};
    return set_named(Keyword::plain(fields_[field]), where());
  }

  [[nodiscard]] const std::vector<Label>& set_named(const std::string& name, const Position& position) const {
    const auto found = deck_.element_sets.find(name);
    if (found == deck_.element_sets.end())
      throw InputError(position, "there is no element set " + quote(name), "Define it first");
    return found->second;
  }

  void count_members(std::size_t more) {
    set_members_ += more;
    if (set_members_ > kMostSetMembers)
      refuse("the sets have over 200 million members", "Check their ranges");
  }

  void read_set() {
    if (set_ == nullptr) refuse("*ELSET has no name", "Add ELSET=NAME");
    if (keyword_.has("GENERATE")) {
      const Label step = number(2) == 0 ? 1 : label(2);
      count_members(static_cast<std::size_t>(std::max<Label>(label(1) - label(0), 0) / step));
      for (Label element = label(0), last = label(1); element <= last; element += step)
        set_->push_back(element);
      return;
    }
    for (std::size_t field = 0; field < fields_.size(); ++field) {
      if (fields_[field].empty()) continue;
      const std::vector<Label> added = members(field);
      count_members(added.size());
      set_->insert(set_->end(), added.begin(), added.end());
    }
  }

  void read_orientation() {
    Orientation& orientation = orientations_[keyword_["NAME"]];
    orientation.rectangular = !keyword_["SYSTEM"].starts_with('C');
    if (!orientation.rectangular) return;
    if (data_lines_ == 0 && !fields_[0].empty() && !parse_machine_number(fields_[0])) {
      orientation.distribution = Keyword::plain(fields_[0]);
    } else if (data_lines_ == 0) {
      if (number(6) != 0 || number(7) != 0 || number(8) != 0) {
        refuse("CalculiX ignores the origin of an orientation",
               "Subtract it from both points, and solve again");
      }
      orientation.axes = axes_at(0);
    } else if (number(1) != 0) {
      if (!orientation.axes)
        refuse("CalculiX turns a distribution wrongly", "Put the rotation into its vectors, and solve again");
      if (label(0) > 3) refuse("the axis of the rotation is not 1, 2 or 3", "Correct the line");
      orientation.axes =
          turned(*orientation.axes, static_cast<std::size_t>(label(0) - 1), number(1) * kDegree);
    }
  }

  void read_distribution() {
    Distribution& distribution = distributions_[keyword_["NAME"]];
    if (fields_[0].empty()) {
      distribution.usual = axes_at(1);
      return;
    }
    for (const Label element : members(0)) distribution.by_element[element] = axes_at(1);
  }

  void read_period() {
    if (data_lines_ == 0 && number(1) > 0) period_ = number(1);
  }

  /// The first request of a step replaces those of the steps before.
  void read_request() {
    const bool print = keyword_.name == "ELPRINT";
    bool& active = print ? prints_ : files_stress_;
    if (!std::exchange(print ? printed_in_step_ : filed_in_step_, true)) active = false;
    if (std::ranges::none_of(fields_, [](std::string_view field) { return field == "S" || field == "s"; }))
      return;
    active = true;
    if (print) return;
    const Frame frame = keyword_["GLOBAL"] == "NO" ? Frame::material : Frame::global;
    deck_.frd_frame =
        std::exchange(frame_seen_, true) && deck_.frd_frame != frame ? std::nullopt : std::optional(frame);
  }

  void apply(const Section& section) {
    if (section.orientation.empty()) return;
    const auto orientation = orientations_.find(section.orientation);
    const bool distributed = orientation != orientations_.end() && !orientation->second.distribution.empty();
    if (orientation == orientations_.end() ||
        (distributed && !distributions_.contains(orientation->second.distribution))) {
      throw InputError(section.where,
                       "orientation " + quote(section.orientation) + " or its distribution is not defined",
                       "Define it");
    }
    for (const Label label : set_named(section.set, section.where)) {
      const auto cell = deck_.mesh.find_cell(label);
      if (!cell) continue;
      CalculixDeck::Element& element = deck_.elements[*cell];
      element.oriented = true;
      element.axes = orientation->second.axes;
      if (!distributed) continue;
      const Distribution& distribution = distributions_.at(orientation->second.distribution);
      const auto own = distribution.by_element.find(label);
      element.axes = own != distribution.by_element.end() ? own->second : distribution.usual;
    }
  }

  CalculixDeck deck_;
  bool solids_only_;
  const LineReader* reader_ = nullptr;

  Keyword keyword_;
  void (DeckParser::*read_data_)() = nullptr;
  std::size_t data_lines_ = 0;
  std::vector<std::string_view> fields_;
  const ElementType* type_ = nullptr;
  std::vector<Label>* set_ = nullptr;
  std::vector<Label> pending_;

  std::vector<PendingElement> early_elements_;
  std::map<std::string, Orientation> orientations_;
  std::map<std::string, Distribution> distributions_;
  std::vector<Section> sections_;
  std::size_t set_members_ = 0;
  double time_ = 0, period_ = 0;
  bool adds_time_ = true, prints_ = false, files_stress_ = false;
  bool printed_in_step_ = false, filed_in_step_ = false, frame_seen_ = false;
};

}  // namespace

std::string type_for_bending(const Keyword& keyword) {
  return keyword["TYPE"] == "C3D8R" ? "C3D8I" : keyword["TYPE"];
}

bool is_outline(const Keyword& keyword) {
  return keyword.name == "ELEMENT" &&
         (keyword["TYPE"].starts_with("CP") ||
          (keyword["TYPE"].starts_with("T3D") && keyword["ELSET"].starts_with("LINE")));
}

CalculixDeck read_calculix_deck(const fs::path& path, bool solids_only) {
  return DeckParser(solids_only).parse(path);
}

const ElementType* solid_type(int vtk_type) {
  const auto* const found = std::ranges::find(kElementTypes, vtk_type, &ElementType::vtk_type);
  return found != kElementTypes.end() && found->name.starts_with("C3D") ? found : nullptr;
}

}  // namespace beadwise
