#include "ingest/fea/calculix_deck.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/text.hpp"
#include "core/units.hpp"
#include "ingest/fea/deck_checks.hpp"
#include "ingest/fea/deck_keywords.hpp"
#include "ingest/fea/deck_sets.hpp"
#include "ingest/fea/deck_steps.hpp"

namespace beadwise {
namespace {

/// A chosen limit, so that a mistyped GENERATE range is refused before it exhausts the memory.
constexpr std::size_t kMostSetMembers = 200'000'000;

struct DeckOrientation {
  bool rectangular = true;
  std::optional<Axes> axes;
  std::string distribution;
};

struct Distribution {
  std::optional<Axes> default_axes;
  std::unordered_map<Label, Axes> by_element;
};

struct Section {
  std::string set, material, orientation;
  Position where;
};

/// An element that could not be added when it was read, usually because its nodes come later in the deck.
struct DeferredElement {
  Label label;
  const ElementType* type;
  std::vector<Label> nodes;
  Position where;
};

/// Reads the mesh, sets, materials and sections, and keeps all other lines for the readers that need those.
class ModelReader {
 public:
  /// With `solved`, orientations are read too, and lines that ccx misreads are refused.
  ModelReader(std::string name, bool solved) : solved_(solved) { deck_.name = std::move(name); }

  void read(const DeckLine& line) {
    if (line.keyword != nullptr) {
      if (solved_) guard_.check_keyword(line);
      finish_element(line.where());
      begin(line);
    } else {
      fields_.split(line);
      if (solved_) guard_.check_data(fields_);
      if (read_data_ != nullptr) (this->*read_data_)();
      ++data_lines_;
    }
    if (read_data_ == nullptr) other_lines.add(line.text, line);
  }

  FeModel finish() {
    finish_element({deck_.name});
    // Nodes may follow the elements that use them.
    for (const DeferredElement& element : deferred_elements_) {
      if (add_cell(element.label, *element.type, element.nodes)) continue;
      throw InputError(element.where,
                       fmt::format("element {} is defined twice, or has an undefined node", element.label),
                       "Check that the mesh is complete");
    }
    for (const Section& section : sections_) apply(section);
    for (const auto& [name, material] : materials_) {
      if (sections_.empty() || std::ranges::count(sections_, name, &Section::material) > 0)
        deck_.materials.push_back(material);
    }
    if (deck_.mesh.cell_count() == 0)
      throw InputError({deck_.name}, "the deck has no solid or plane element",
                       "Check its *ELEMENT, *INSTANCE and *INCLUDE lines");
    return std::move(deck_);
  }

  DeckText other_lines;

 private:
  [[noreturn]] void refuse(const std::string& problem, const std::string& remedy) const {
    fields_.line().refuse(problem, remedy);
  }

  void begin(const DeckLine& line) {
    static const std::map<std::string, void (ModelReader::*)()> readers{
        {"NODE", &ModelReader::read_node},
        {"ELEMENT", &ModelReader::read_element},
        {"NSET", &ModelReader::read_set},
        {"ELSET", &ModelReader::read_set},
        {"ELASTIC", &ModelReader::read_elastic},
        {"EXPANSION", &ModelReader::read_expansion},
        {"ORIENTATION", &ModelReader::read_orientation},
        {"DISTRIBUTION", &ModelReader::read_distribution}};
    keyword_ = *line.keyword;
    data_lines_ = 0;
    const auto reader = readers.find(keyword_.name);
    const bool skipped =
        reader == readers.end() || (!solved_ && keyword_.is_among("|ORIENTATION|DISTRIBUTION|"));
    read_data_ = skipped ? nullptr : reader->second;
    set_ = nullptr;
    if (keyword_.has("ELSET") && keyword_.is_among("|ELEMENT|ELSET|"))
      set_ = &deck_.element_sets[keyword_["ELSET"]];
    if (keyword_.has("NSET") && keyword_.is_among("|NODE|NSET|")) set_ = &deck_.node_sets[keyword_["NSET"]];
    if (keyword_.name == "ELEMENT") {
      const auto found = std::ranges::find(element_types(), keyword_["TYPE"], &ElementType::name);
      type_ = found == element_types().end() ? nullptr : &*found;
    }
    if (keyword_.name == "MATERIAL") material_ = &materials_[keyword_["NAME"]];
    if (keyword_.name == "SOLIDSECTION")
      sections_.push_back({keyword_["ELSET"], keyword_["MATERIAL"], keyword_["ORIENTATION"], line.where()});
  }

  void finish_element(const Position& where) const {
    if (!element_fields_.empty())
      throw InputError(where, fmt::format("element {} lacks nodes", element_fields_[0]),
                       "Check that the mesh is complete");
  }

  [[nodiscard]] double number(std::size_t field) const { return fields_.number(field); }
  [[nodiscard]] Label label(std::size_t field) const { return fields_.label(field); }

  [[nodiscard]] Axes axes_at(std::size_t first) const {
    const auto axes = axes_through(fields_.vector(first), fields_.vector(first + 3));
    if (!axes)
      refuse("the two directions are parallel or zero", "Give a point on axis 1 and one in the 1-2 plane");
    return *axes;
  }

  void read_node() {
    if (!deck_.mesh.add_point(label(0), fields_.vector(1)))
      refuse(fmt::format("node {} is defined twice", label(0)), "Give each node its own label");
    if (set_ != nullptr) set_->push_back(label(0));
  }

  bool add_cell(Label element, const ElementType& type, std::vector<Label> nodes) {
    swap_node_order(nodes, type.vtk_type);
    if (!deck_.mesh.add_cell(element, type.vtk_type, nodes)) return false;
    deck_.elements.push_back({&type});
    return true;
  }

  void read_element() {
    for (std::size_t field = 0; field < (type_ != nullptr ? fields_.size() : 1); ++field)
      element_fields_.push_back(label(field));
    if (type_ != nullptr && element_fields_.size() <= type_->nodes) return;
    const Label element = element_fields_[0];
    if (set_ != nullptr) set_->push_back(element);
    if (type_ == nullptr) {
      deck_.other_elements[element] = keyword_["TYPE"];
    } else if (const std::vector nodes(
                   element_fields_.begin() + 1,
                   element_fields_.begin() + 1 + static_cast<std::ptrdiff_t>(type_->nodes));
               !add_cell(element, *type_, nodes)) {
      deferred_elements_.push_back({element, type_, nodes, fields_.line().where()});
    }
    element_fields_.clear();
  }

  void count_members(std::size_t more) {
    set_members_ += more;
    if (set_members_ > kMostSetMembers)
      refuse("the sets have over 200 million members", "Check their ranges");
  }

  void read_set() {
    if (set_ == nullptr) refuse("the set has no name", "Add " + keyword_.name + "=NAME");
    if (keyword_.has("GENERATE")) {
      const Label step = number(2) == 0 ? 1 : label(2);
      count_members(static_cast<std::size_t>(std::max<Label>(label(1) - label(0), 0) / step));
      for (Label member = label(0), last = label(1); member <= last; member += step) set_->push_back(member);
      return;
    }
    for (std::size_t field = 0; field < fields_.size(); ++field) {
      if (fields_[field].empty()) continue;
      const std::vector<Label> added = labels_in(
          keyword_.name == "NSET" ? deck_.node_sets : deck_.element_sets, fields_[field], fields_.line());
      count_members(added.size());
      set_->insert(set_->end(), added.begin(), added.end());
    }
  }

  void read_elastic() {
    if (material_ == nullptr || data_lines_ > 0 || !fields_.is_number(0)) return;
    material_->modulus = number(0);
    material_->where = fields_.line().where();
  }

  void read_expansion() {
    if (material_ == nullptr) return;
    if (data_lines_ == 0) material_->expansion_lines = keyword_.text() + "\n";
    material_->expansion_lines.append(fields_.line().text).push_back('\n');
    material_->expansion = data_lines_ == 0 && is_listed(keyword_["TYPE"], "||ISO|") ? number(0) : kMissing;
  }

  void read_orientation() {
    DeckOrientation& orientation = orientations_[keyword_["NAME"]];
    orientation.rectangular = !keyword_["SYSTEM"].starts_with('C');
    if (!orientation.rectangular) return;
    if (data_lines_ == 0 && !fields_[0].empty() && !fields_.is_number(0)) {
      orientation.distribution = Keyword::plain(fields_[0]);
    } else if (data_lines_ == 0) {
      if (number(6) != 0 || number(7) != 0 || number(8) != 0) {
        refuse("CalculiX ignores the origin of an orientation",
               "Subtract it from both points, and solve again");
      }
      orientation.axes = axes_at(0);
    } else if (number(1) != 0) {
      if (!orientation.axes)
        refuse("CalculiX rotates the axes of a distribution wrongly",
               "Put the rotation into its vectors, and solve again");
      if (label(0) > 3) refuse("the axis of the rotation is not 1, 2 or 3", "Correct the line");
      orientation.axes =
          turned(*orientation.axes, static_cast<std::size_t>(label(0) - 1), number(1) * kDegree);
    }
  }

  void read_distribution() {
    Distribution& distribution = distributions_[keyword_["NAME"]];
    if (fields_[0].empty()) {
      distribution.default_axes = axes_at(1);
      return;
    }
    for (const Label element : labels_in(deck_.element_sets, fields_[0], fields_.line()))
      distribution.by_element[element] = axes_at(1);
  }

  void apply(const Section& section) {
    if (!solved_) return;
    const auto orientation = orientations_.find(section.orientation);
    const bool oriented = orientation != orientations_.end();
    const bool distributed = oriented && !orientation->second.distribution.empty();
    if (!section.orientation.empty() &&
        (!oriented || (distributed && !distributions_.contains(orientation->second.distribution)))) {
      throw InputError(section.where,
                       "orientation " + quote(section.orientation) + " or its distribution is not defined",
                       "Define it");
    }
    const DeckLine line{"", nullptr, section.where.source, section.where.line};
    for (const Label label : labels_in(deck_.element_sets, section.set, line)) {
      const auto cell = deck_.mesh.find_cell(label);
      if (!cell) continue;
      FeModel::Element& element = deck_.elements[*cell];
      element.oriented = oriented;
      if (oriented) element.axes = orientation->second.axes;
      if (distributed) {
        const Distribution& distribution = distributions_.at(orientation->second.distribution);
        const auto listed = distribution.by_element.find(label);
        element.axes = listed != distribution.by_element.end() ? listed->second : distribution.default_axes;
      }
      const std::tuple key(section.material, element.axes ? "" : section.orientation,
                           element.axes ? components_of(*element.axes) : std::array<double, 9>{});
      element.region = regions_.try_emplace(key, regions_.size()).first->second;
    }
  }

  FeModel deck_;
  bool solved_;
  MisreadingGuard guard_;

  Keyword keyword_;
  void (ModelReader::*read_data_)() = nullptr;
  std::size_t data_lines_ = 0;
  DeckFields fields_;
  const ElementType* type_ = nullptr;
  std::vector<Label>* set_ = nullptr;
  FeModel::Material* material_ = nullptr;
  std::vector<Label> element_fields_;  ///< The label and nodes so far of an element that spans lines.

  std::vector<DeferredElement> deferred_elements_;
  std::map<std::string, FeModel::Material> materials_;
  std::map<std::string, DeckOrientation> orientations_;
  std::map<std::string, Distribution> distributions_;
  std::vector<Section> sections_;
  /// The number of each region, by its material, the name of its cylindrical orientation, and its axes.
  std::map<std::tuple<std::string, std::string, std::array<double, 9>>, std::uint32_t> regions_;
  std::size_t set_members_ = 0;
};

}  // namespace

FeModel read_solved_deck(const std::filesystem::path& path) {
  ModelReader reader(path.string(), true);
  auto files = read_deck_lines(path, [&](const DeckLine& line) { reader.read(line); });
  FeModel deck = reader.finish();
  deck.files = std::move(files);
  read_steps(reader.other_lines, deck);
  require_no_dropped_rotations(deck);
  require_valid_loads(deck);
  return deck;
}

FeModel read_deck_to_solve(const FlatDeck& flat) {
  ModelReader reader(flat.files.front().string(), false);
  flat.lines.replay([&](const DeckLine& line) { reader.read(line); });
  FeModel deck = reader.finish();
  read_steps(reader.other_lines, deck);
  deck.files = flat.files;
  keep_static_cases(deck, deck.findings);
  require_valid_loads(deck);
  return deck;
}

}  // namespace beadwise
