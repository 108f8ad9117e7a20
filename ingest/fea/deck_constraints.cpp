#include "ingest/fea/deck_constraints.hpp"

#include <Eigen/Geometry>

#include <algorithm>

#include "core/text.hpp"
#include "ingest/fea/deck_sets.hpp"

namespace beadwise {
namespace {

void append(std::vector<Label>& labels, const std::vector<Label>& more) {
  labels.insert(labels.end(), more.begin(), more.end());
}

/// Reads the deck in two passes, `read_surface` and then `read_rest`, since a constraint may name a surface
/// that is defined later.
class ConstraintReader {
 public:
  explicit ConstraintReader(FeModel& deck) : deck_(deck), constraints_(deck.constraints) {}

  void read_surface(const DeckLine& line) {
    if (!accept_line(line) || keyword_.name != "SURFACE") return;
    std::vector<Label>& nodes = surface_nodes_[keyword_["NAME"]];
    if (keyword_["TYPE"] == "NODE") return append(nodes, nodes_in(deck_, fields_[0], line));
    std::vector<std::size_t> points;
    const auto faces = faces_in(deck_, fields_[0], Keyword::plain(fields_[1]), line);
    for (const auto& [cell, face] : faces.value_or(std::vector<FaceOfCell>())) {
      surfaces[keyword_["NAME"]].emplace_back(cell, face);
      deck_.mesh.cell_points(cell, points);
      const CellFace& corners = shape_of(deck_.mesh.vtk_type(cell))->faces[face];
      for (std::size_t k = 0; k < corners.size; ++k)
        nodes.push_back(deck_.mesh.point_label(points[corners.corners.at(k)]));
    }
  }

  void read_rest(const DeckLine& line) {
    if (!accept_line(line)) return begin(line);
    if (keyword_.is_among("|TIE|CONTACTPAIR|")) {
      if (keyword_.name == "TIE" && !keyword_.has("CYCLICSYMMETRY")) require_touching(line);
      append(constraints_.interfaces.emplace_back(nodes_of_surface(fields_[0], line)),
             nodes_of_surface(fields_[1], line));
    } else if (keyword_.name == "MPC") {
      read_mpc(line);
    } else if (keyword_.name == "EQUATION") {
      read_equation(line);
    } else if (keyword_.name == "DISTRIBUTING") {
      for (int freedom = 1; freedom <= 6; ++freedom) {
        if (freedom >= fields_.number(0) && freedom <= std::max(fields_.number(0), fields_.number(1)))
          constraints_.distributed[reference_].insert(freedom);
      }
    } else if (keyword_.name == "TRANSFORM") {
      read_transform(line);
    } else if (keyword_.name == "INITIALCONDITIONS" && keyword_["TYPE"] == "TEMPERATURE") {
      deck_.initial_temperatures.resize(deck_.mesh.point_count(), kMissing);
      for (const Label node : nodes_in(deck_, fields_[0], line))
        deck_.initial_temperatures[*deck_.mesh.find_point(node)] = fields_.number(1);
    }
  }

  Surfaces surfaces;

 private:
  /// Stores the line's keyword or fields. Returns whether it is a data line.
  bool accept_line(const DeckLine& line) {
    if (line.keyword == nullptr) {
      fields_.split(line);
      has_data_ = true;
      return true;
    }
    if (!std::exchange(has_data_, false) && keyword_.is_among("|KINEMATIC|DISTRIBUTING|"))
      line.refuse("CalculiX ignores the coupling above, which names no degrees of freedom",
                  "Add a line 1,3 to it");
    keyword_ = *line.keyword;
    return false;
  }

  void begin(const DeckLine& line) {
    if (keyword_.name == "CONTACTPAIR") constraints_.has_contact = true;
    if (keyword_.has("ABSOLUTEZERO"))
      deck_.absolute_zero = parse_machine_number(keyword_["ABSOLUTEZERO"]).value_or(kMissing);
    if (!keyword_.is_among("|RIGIDBODY|COUPLING|")) return;
    std::vector<Label>& nodes = constraints_.attachments.emplace_back();
    reference_ = keyword_.has("REFNODE") ? nodes_in(deck_, keyword_["REFNODE"], line)[0] : 0;
    if (reference_ != 0) nodes.push_back(reference_);
    if (keyword_.name == "COUPLING") return append(nodes, nodes_of_surface(keyword_["SURFACE"], line));
    const Label rotation = keyword_.has("ROTNODE") ? nodes_in(deck_, keyword_["ROTNODE"], line)[0] : 0;
    if (rotation != 0) nodes.push_back(rotation);
    // A body without a reference node still needs a distinct key.
    constraints_.rotation_nodes[reference_ != 0 ? reference_ : -rotation] = rotation;
    if (!keyword_.has("ELSET"))
      return append(nodes, nodes_in(deck_, keyword_[keyword_.has("PINNSET") ? "PINNSET" : "NSET"], line));
    std::vector<std::size_t> points;
    for (const Label element : labels_in(deck_.element_sets, keyword_["ELSET"], line)) {
      const auto cell = deck_.mesh.find_cell(element);
      if (!cell) continue;
      deck_.mesh.cell_points(*cell, points);
      for (const std::size_t point : points) nodes.push_back(deck_.mesh.point_label(point));
    }
  }

  [[nodiscard]] std::vector<Label> nodes_of_surface(std::string_view name, const DeckLine& line) const {
    const auto found = surface_nodes_.find(Keyword::plain(name));
    if (found == surface_nodes_.end())
      line.refuse("there is no surface " + quote(name), "Define it with *SURFACE");
    return found->second;
  }

  /// Refuses a tie whose surfaces lie apart. ccx ties only nodes within a tolerance, by default a fortieth of
  /// a face's size, and solves on without the rest.
  void require_touching(const DeckLine& line) const {
    std::array<Eigen::AlignedBox3d, 2> boxes;
    double face_size = 0;
    for (std::size_t side = 0; side < boxes.size(); ++side) {
      const std::vector<Label> nodes = nodes_of_surface(fields_[side], line);
      if (nodes.empty()) return;
      for (const Label node : nodes) boxes.at(side).extend(deck_.mesh.position_of(node));
      face_size = std::max(
          face_size, boxes.at(side).diagonal().norm() / std::sqrt(static_cast<double>(nodes.size()) / 2));
    }
    constexpr double kFaceSizeOverTolerance = 40;
    const double gap = boxes[0].exteriorDistance(boxes[1]);
    if (gap >
        parse_machine_number(keyword_["POSITIONTOLERANCE"]).value_or(face_size / kFaceSizeOverTolerance))
      line.refuse("the tied surfaces are " + format_number(gap) + " apart, so CalculiX leaves them free",
                  "Close the gap, or give a POSITION TOLERANCE above it");
  }

  /// An MPC starts with the name of its type, and may continue over several lines.
  void read_mpc(const DeckLine& line) {
    const bool starts = !fields_.is_number(0) && !deck_.node_sets.contains(Keyword::plain(fields_[0]));
    if (starts || constraints_.attachments.empty()) constraints_.attachments.emplace_back();
    for (std::size_t field = starts ? 1 : 0; field < fields_.size(); ++field) {
      if (!fields_[field].empty() && fields_[field] != "0")
        append(constraints_.attachments.back(), nodes_in(deck_, fields_[field], line));
    }
  }

  /// An equation starts with the number of its terms.
  void read_equation(const DeckLine& line) {
    if (fields_.size() < 3 || constraints_.equations.empty()) constraints_.equations.emplace_back();
    for (std::size_t field = 0; field + 2 < fields_.size(); field += 3) {
      if (const double freedom = fields_.number(field + 1); freedom >= 1 && freedom <= 6)
        constraints_.equations.back().push_back(
            {{nodes_in(deck_, fields_[field], line)[0], static_cast<int>(freedom)},
             fields_.number(field + 2)});
    }
  }

  /// Cylindrical axes are radial, tangential and axial, about the line through two points.
  void read_transform(const DeckLine& line) {
    const Vector3 first = fields_.vector(0);
    const Vector3 second = fields_.vector(3);
    for (const Label node : nodes_in(deck_, keyword_["NSET"], line)) {
      std::optional<Axes> axes = axes_through(first, second);
      if (keyword_["TYPE"] == "C") axes = axes_of_bead(second - first, deck_.mesh.position_of(node) - first);
      deck_.nodal_axes[node] = axes.value_or(kGlobalAxes);
    }
  }

  FeModel& deck_;
  FeModel::Constraints& constraints_;
  Keyword keyword_;
  DeckFields fields_;
  bool has_data_ = false;
  Label reference_ = 0;  ///< The reference node of the last rigid body or coupling; 0 if it has none.
  std::map<std::string, std::vector<Label>> surface_nodes_;
};

}  // namespace

Surfaces read_constraints(const DeckText& lines, FeModel& deck) {
  ConstraintReader reader(deck);
  lines.replay([&](const DeckLine& line) { reader.read_surface(line); });
  lines.replay([&](const DeckLine& line) { reader.read_rest(line); });
  return std::move(reader.surfaces);
}

}  // namespace beadwise
