#include "ingest/fea/deck_assembly.hpp"

#include <Eigen/Geometry>

#include <algorithm>
#include <map>
#include <optional>
#include <set>

#include "core/number.hpp"
#include "core/text.hpp"
#include "core/units.hpp"

namespace beadwise {
namespace {

/// What a name or label refers to. Each kind has a separate namespace.
enum class Kind : std::uint8_t { none, node, element, surface };

/// What field number `field` refers to, in a data line of `fields` fields under this keyword.
Kind kind_of_field(const Keyword& keyword, std::size_t field, std::size_t fields) {
  const auto when = [](bool holds, Kind kind) { return holds ? kind : Kind::none; };
  if (keyword.is_among("|NSET|ELSET|"))
    return when(field < 2 || !keyword.has("GENERATE"), keyword.name == "NSET" ? Kind::node : Kind::element);
  if (keyword.name == "ELEMENT") return Kind::node;
  if (keyword.name == "EQUATION") return when(field % 3 == 0 && fields > 2, Kind::node);
  if (keyword.name == "MPC") return when(field > 0, Kind::node);
  if (keyword.is_among("|TIE|CONTACTPAIR|")) return when(field < 2, Kind::surface);
  if (keyword.name == "MODELCHANGE") return keyword["TYPE"] == "CONTACTPAIR" ? Kind::surface : Kind::element;
  if (field > 0) return Kind::none;
  if (keyword.name == "SURFACE") return keyword["TYPE"] == "NODE" ? Kind::node : Kind::element;
  if (keyword.name == "INITIALCONDITIONS") return keyword["TYPE"] == "STRESS" ? Kind::element : Kind::node;
  if (keyword.is_among("|NODE|BOUNDARY|CLOAD|TEMPERATURE|DISTRIBUTINGCOUPLING|")) return Kind::node;
  return keyword.name == "DLOAD" ? Kind::element : when(keyword.name == "DSLOAD", Kind::surface);
}

Kind kind_of_parameter(const Keyword& keyword, const std::string& key) {
  if (is_listed(key, "|NSET|TIENSET|PINNSET|REFNODE|ROTNODE|NODE|")) return Kind::node;
  if (key == "ELSET") return Kind::element;
  return key == "SURFACE" || (key == "NAME" && keyword.name == "SURFACE") ? Kind::surface : Kind::none;
}

struct Instance {
  std::string name;
  Label offset = 0;  ///< Added to the labels of its nodes and elements.
  Eigen::Isometry3d placement = Eigen::Isometry3d::Identity();
};

class Assembler {
 public:
  explicit Assembler(const DeckLineSink& sink) : sink_(sink) {}

  void read(const DeckLine& line) {
    if (line.keyword != nullptr) heading_ = line.keyword->name;
    if (line.keyword != nullptr &&
        line.keyword->is_among("|PART|ENDPART|ASSEMBLY|ENDASSEMBLY|INSTANCE|ENDINSTANCE|"))
      return change_scope(line);
    if (heading_ == "SYSTEM") {
      if (line.keyword == nullptr)
        line.refuse("*SYSTEM is not supported", "Give the nodes in global coordinates");
    } else if (heading_ == "INSTANCE") {
      move_instance(line);
    } else if (collected_ != nullptr) {
      collected_->add(line.text, line);
    } else if (parts_.empty() && instances_.empty()) {
      sink_(line);
    } else {
      pass_on(line, nullptr);
    }
  }

 private:
  void change_scope(const DeckLine& line) {
    const Keyword& keyword = *line.keyword;
    if ((collected_ != nullptr) != keyword.is_among("|ENDPART|ENDINSTANCE|") ||
        (keyword.name == "ENDINSTANCE" && collected_ != &instance_lines_))
      line.refuse(one_line(keyword.typed_name) + " is out of place",
                  "Close each *PART and *INSTANCE before the next");
    collected_ = nullptr;
    if (keyword.name == "PART") collected_ = &parts_[keyword["NAME"]];
    if (keyword.name == "ENDASSEMBLY") after_assembly_ = true;
    if (keyword.name == "INSTANCE") {
      constexpr std::size_t kMostInstances = 1000;  // A chosen limit on memory and time.
      const auto part = parts_.find(keyword["PART"]);
      if (part == parts_.end())
        line.refuse("there is no part " + quote(keyword.as_typed("PART")), "Define it first");
      if (instances_.size() == kMostInstances)
        line.refuse("there are over 1,000 instances", "Give one printed part");
      instances_.push_back({keyword["NAME"], highest_label_});
      instance_lines_ = part->second;
      collected_ = &instance_lines_;
    }
    if (keyword.name == "ENDINSTANCE")
      instance_lines_.replay([&](const DeckLine& inner) { pass_on(inner, &instances_.back()); });
  }

  /// A line of three numbers is a translation, and one of seven a rotation about the axis through two points.
  void move_instance(const DeckLine& line) {
    fields_.split(line);
    const Vector3 first = fields_.vector(0);
    Eigen::Isometry3d& placement = instances_.back().placement;
    if (fields_.size() <= 3) {
      placement.pretranslate(first);
      return;
    }
    const Vector3 axis = fields_.vector(3) - first;
    if (axis.isZero(0))
      line.refuse("the axis of the rotation has no length", "Give two different points on it");
    placement.pretranslate(-first)
        .prerotate(Eigen::AngleAxisd(fields_.number(6) * kDegree, axis.normalized()))
        .pretranslate(first);
  }

  /// Passes a line to the sink with its names and labels resolved. `instance` is the one that the line
  /// belongs to, or null for a line outside all instances.
  void pass_on(const DeckLine& line, const Instance* instance) {
    if (line.keyword != nullptr) keyword_ = *line.keyword;
    if (instance != nullptr && keyword_.is_among("|ORIENTATION|DISTRIBUTION|")) return;
    if (line.keyword != nullptr) return pass_on_keyword(line, instance);
    fields_.split(line);
    if (keyword_.name == "HEADING") return sink_(line);
    std::vector<std::string> fields;
    for (std::size_t i = 0; i < fields_.size(); ++i) {
      const Kind kind = kind_of_field(keyword_, i, fields_.size());
      const bool defines_node = keyword_.name == "NODE" && i == 0;
      if (defines_node && instance == nullptr)
        assembly_nodes_.try_emplace(fields_.label(0),
                                    instances_.empty() ? fields_.label(0) : highest_label_ + 1);
      fields.push_back(kind == Kind::none || fields_[i].empty()
                           ? std::string(fields_[i])
                           : resolve(kind, Keyword::plain(fields_[i]), owner_, line));
      if (keyword_.is_among("|NODE|ELEMENT|") && kind != Kind::none)
        highest_label_ = std::max(highest_label_, label_in(fields.back(), line));
    }
    if (keyword_.name == "NODE" && instance != nullptr) {
      fields.resize(1);
      for (const double coordinate : Vector3(instance->placement * fields_.vector(1)))
        fields.push_back(format_number(coordinate, 12));
    }
    sink_({join(fields, ","), nullptr, line.file, line.number});
  }

  void pass_on_keyword(const DeckLine& line, const Instance* instance) {
    if (instance != nullptr && keyword_.name == "TRANSFORM")
      line.refuse("*TRANSFORM is not supported within a part", "Move it into the assembly");
    if (instance == nullptr && keyword_.name == "ELEMENT" && !instances_.empty())
      line.refuse("the assembly has elements of its own, which are not supported", "Put them into a part");
    owner_ = instance;
    if (keyword_.has("INSTANCE")) {
      const auto named = std::ranges::find(instances_, keyword_["INSTANCE"], &Instance::name);
      if (named == instances_.end())
        line.refuse("there is no instance " + quote(keyword_.as_typed("INSTANCE")), "Define it first");
      owner_ = &*named;
    }
    Keyword flat = keyword_;
    if (instance != nullptr) flat.erase("ORIENTATION");
    for (const Keyword::Parameter& parameter : keyword_.parameters) {
      const Kind kind = kind_of_parameter(keyword_, parameter.key);
      if (kind == Kind::none) continue;
      std::string name = Keyword::plain(parameter.typed_value);
      if (keyword_.is_among("|NODE|ELEMENT|NSET|ELSET|SURFACE|")) {
        if (instance != nullptr) name.insert(0, instance->name + "_");
        names_.emplace(kind, name);
      } else {
        name = resolve(kind, name, instance, line);
      }
      flat.set(parameter.key, name);
    }
    sink_({flat.text(), &flat, line.file, line.number});
  }

  /// The label or name in the flat deck for what the instance `owner` calls `name`. If `owner` is null,
  /// `name` is as the assembly writes it.
  [[nodiscard]] std::string resolve(Kind kind, std::string name, const Instance* owner,
                                    const DeckLine& line) const {
    if (name.starts_with("ASSEMBLY.")) name.erase(0, name.find('.') + 1);
    for (const Instance& instance : instances_) {
      if (owner != nullptr || !name.starts_with(instance.name + ".")) continue;
      name.erase(0, instance.name.size() + 1);
      owner = &instance;
      // With one instance, a set of the assembly can only refer to that instance.
      if (instances_.size() == 1 && !names_.contains({kind, instance.name + "_" + name}) &&
          names_.contains({kind, name}))
        return name;
    }
    if (!parse_machine_number(name)) {
      if (owner == nullptr && after_assembly_ && instances_.size() == 1 && !names_.contains({kind, name}))
        owner = instances_.data();
      return owner != nullptr ? owner->name + "_" + name : name;
    }
    const Label label = label_in(name, line);
    if (owner != nullptr) return std::to_string(label + owner->offset);
    if (const auto node = assembly_nodes_.find(label); kind == Kind::node && node != assembly_nodes_.end())
      return std::to_string(node->second);
    if (instances_.size() > 1)
      line.refuse("the label " + name + " could belong to any instance", "Write it as INSTANCE." + name);
    return name;
  }

  const DeckLineSink& sink_;
  std::string heading_;  ///< The last keyword that was read.
  std::map<std::string, DeckText> parts_;
  DeckText instance_lines_;
  DeckText* collected_ = nullptr;  ///< The lines of the part or instance that is open.
  std::vector<Instance> instances_;
  bool after_assembly_ = false;

  Keyword keyword_;                  ///< The last keyword that was passed on.
  const Instance* owner_ = nullptr;  ///< The instance that the labels in that keyword's data belong to.
  DeckFields fields_;
  Label highest_label_ = 0;
  /// The new label of each node that the assembly itself defines.
  std::map<Label, Label> assembly_nodes_;
  std::set<std::pair<Kind, std::string>> names_;  ///< The sets and surfaces defined so far.
};

}  // namespace

std::vector<std::filesystem::path> read_assembled_lines(const std::filesystem::path& path,
                                                        const DeckLineSink& sink) {
  Assembler assembler(sink);
  return read_deck_lines(path, [&](const DeckLine& line) { assembler.read(line); });
}

}  // namespace beadwise
