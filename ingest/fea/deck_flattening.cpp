#include "ingest/fea/deck_flattening.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <span>

#include "core/number.hpp"
#include "core/text.hpp"
#include "ingest/fea/deck_assembly.hpp"
#include "ingest/fea/deck_keywords.hpp"

namespace beadwise {
namespace {

using Fields = std::vector<std::string>;

/// Whether the keyword starts plane or line elements such as gmsh writes for the faces and edges of a solid.
bool is_boundary_mesh(const Keyword& keyword) {
  return keyword.name == "ELEMENT" &&
         (keyword["TYPE"].starts_with("CP") ||
          (keyword["TYPE"].starts_with("T3D") && keyword["ELSET"].starts_with("LINE")));
}

/// The degrees of freedom that a named support of Abaqus holds. Empty for any other word.
std::string_view freedoms_of(const std::string& word) {
  static const std::map<std::string, std::string_view> supports{
      {"ENCASTRE", "123456"}, {"PINNED", "123"}, {"XSYMM", "156"},  {"YSYMM", "246"},
      {"ZSYMM", "345"},       {"XASYMM", "234"}, {"YASYMM", "135"}, {"ZASYMM", "126"}};
  const auto found = supports.find(word);
  return found == supports.end() ? "" : found->second;
}

/// Rewrites the lines of a deck without parts into the syntax of CalculiX.
class LineRewriter {
 public:
  explicit LineRewriter(DeckText& lines) : lines_(lines) {}

  void read(const DeckLine& line) {
    if (line.keyword != nullptr) return begin(line);
    if (!keyword_) return;
    has_data_ = true;
    fields_.split(line);
    bool is_plain = !needs_rewriting_ && fields_.size() <= kMostFields;
    for (std::size_t i = 0; i < fields_.size(); ++i)
      is_plain = is_plain && fields_[i].size() <= kLongestNumber;
    if (keyword_->name == "NODE") highest_node_ = std::max(highest_node_, fields_.label(0));
    if (keyword_->name == "NODE" && keyword_->has("NSET")) note_member(0);
    if (is_plain || keyword_->name == "HEADING") return lines_.add(line.text, line);
    rewrite(line);
  }

 private:
  static constexpr std::size_t kMostFields = 16;  ///< The most that ccx reads from one line.
  /// A rotation node that is added gets a label this far above the highest so far, which leaves labels free
  /// for reference nodes that the deck defines later. The number itself is arbitrary.
  static constexpr Label kRotationNodeGap = 1009;

  void begin(const DeckLine& line) {
    // Without a data line, a coupling holds every degree of freedom in Abaqus, and none in ccx.
    if (keyword_ && !has_data_ && keyword_->is_among("|KINEMATIC|DISTRIBUTING|"))
      lines_.add(keyword_->name == "KINEMATIC" ? "1,3" : "1,6", line);
    has_data_ = false;
    Keyword typed = *line.keyword;
    // TIE NSET and PIN NSET differ only for nodes that can rotate, which those of solids cannot.
    for (const char* synonym : {"TIENSET", "PINNSET"}) {
      if (typed.has(synonym)) typed.set("NSET", typed[synonym]);
      typed.erase(synonym);
    }
    keyword_ = typed.is_among("|LOADCASE|ENDLOADCASE|")
                   ? typed
                   : keyword_for_ccx({line.text, &typed, line.file, line.number});
    if (keyword_ && is_boundary_mesh(*keyword_)) keyword_.reset();
    if (!keyword_) return;
    needs_rewriting_ = keyword_->is_among("|BOUNDARY|EQUATION|KINEMATIC|NSET|SURFACE|");
    if (keyword_->name == "ELEMENT" && is_listed(typed["TYPE"], "|C3D8|C3D8R|"))
      keyword_->set("TYPE", "C3D8I");
    for (const char* key : {"REFNODE", "ROTNODE"}) {
      if (keyword_->has(key)) keyword_->set(key, single_node(typed[key], line));
    }
    if (keyword_->name == "RIGIDBODY" && keyword_->has("REFNODE") && !keyword_->has("ROTNODE")) {
      keyword_->set("ROT NODE", std::to_string(highest_node_ += kRotationNodeGap));
      lines_.add("*NODE", line);
      lines_.add(fmt::format("{},0,0,0", highest_node_), line);
    }
    lines_.add(keyword_->text(), line);
  }

  void rewrite(const DeckLine& line) {
    Fields fields;
    for (std::size_t i = 0; i < fields_.size(); ++i) {
      const bool is_long = fields_[i].size() > kLongestNumber && fields_.is_number(i);
      fields.push_back(is_long ? format_number(fields_.number(i), 12) : std::string(fields_[i]));
    }
    const std::string& name = keyword_->name;
    if (const std::string_view held = freedoms_of(Keyword::plain(fields_[1]));
        name == "BOUNDARY" && !held.empty()) {
      for (const char freedom : held) lines_.add(fmt::format("{0},{1},{1}", fields[0], freedom), line);
      return;
    }
    if (name == "KINEMATIC" && fields_.number(0) > 3) return;
    if (name == "KINEMATIC" && fields_.number(1) > 3) fields[1] = "3";
    // Drop the node's weight, which a uniform coupling does not use.
    if (name == "SURFACE" && (*keyword_)["TYPE"] == "NODE") fields.resize(1);
    for (std::size_t i = 0; name == "EQUATION" && i + 2 < fields.size(); i += 3)
      fields[i] = single_node(Keyword::plain(fields[i]), line);
    for (std::size_t i = 0; name == "NSET" && i < (keyword_->has("GENERATE") ? 2 : fields.size()); ++i)
      note_member(i);
    const std::size_t each_line = keyword_->is_among("|ELEMENT|NSET|ELSET|") ? kMostFields : fields.size();
    for (std::size_t first = 0; first < fields.size(); first += each_line) {
      const auto piece = std::span(fields).subspan(first, std::min(each_line, fields.size() - first));
      lines_.add(join({piece.begin(), piece.end()}, ","), line);
    }
  }

  /// Records a member of the current node set, to find the sets that have only one.
  void note_member(std::size_t field) {
    if (fields_[field].empty()) return;
    std::string& only = sole_members_.try_emplace((*keyword_)["NSET"], fields_[field]).first->second;
    if (only != fields_[field]) only.clear();
  }

  /// Where ccx needs a node's label, Abaqus also takes a set of one node.
  [[nodiscard]] std::string single_node(const std::string& name, const DeckLine& line) const {
    const auto set = sole_members_.find(name);
    const std::string& node = set == sole_members_.end() ? name : set->second;
    if (!parse_machine_number(node))
      line.refuse(quote(name) + " is neither a node nor a set of one node", "Give the node's label");
    return node;
  }

  DeckText& lines_;
  std::optional<Keyword> keyword_;  ///< The current keyword; empty while its lines are being left out.
  bool has_data_ = false, needs_rewriting_ = false;
  DeckFields fields_;
  Label highest_node_ = 0;
  /// The only member of each node set; empty if the set has several.
  std::map<std::string, std::string> sole_members_;
};

}  // namespace

FlatDeck flatten_deck(const std::filesystem::path& path) {
  FlatDeck deck;
  LineRewriter rewriter(deck.lines);
  deck.files = read_assembled_lines(path, [&](const DeckLine& line) { rewriter.read(line); });
  return deck;
}

}  // namespace beadwise
